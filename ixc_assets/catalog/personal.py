"""Judges by its name whether a column that the catalog does not list holds personal data.

The words are model-labelled. A doubtful name counts as personal: `keep_personal` can bring a column
back, and nothing can undo a leak.
"""

import re
import unicodedata

_ANYWHERE = (
    r"cpf|cnpj|identidade|passaporte|cadunico|nascimento|aniversario|birth|conjuge|nacionalidade"
    r"|naturalidade|estado_?civil|profissao|escolaridade|deficiencia|religiao|salario|remuneracao"
    r"|razao|fantasia|apelido|sobrenome|username|mail|fone|phone|celular|whats|skype|facebook"
    r"|instagram|telegram|linkedin|twitter|endereco|address|logradouro|bairro|complemento"
    r"|apartamento|latitude|longitude|coordenada|geoloc|ipv[46]|stationid|ssid|chave_?pix"
    r"|linha_?digitavel|observac|mensage|menssage|message|comentario|comment|anotac|historico"
    r"|justificativa|resposta|selfie|photo|biometri|^nome|^nasc|^emp_|^search$"
    r"|titulo_(zona|secao)|falar_com|^ref_(com|pes)_|info_adiciona|motivo_reabertura"
    # Fiscal documents name the customer, and free text can.
    r"|xml|pdf|danfe|inf_?cpl|inf_?ad|nfe_referenciada|codigo_(verificacao|barras)|^x_?loc|^titulo$"
    r"|^mot(ivo)?_|_motivo$|^preview$|(registrado|atualizado)_por"
    r"|^deb_|serial|circuit_id|chassi|renava[mn]|rastreador$|^range_|inscricao"
    r"|^planejamento_analitico$"
)
_WORDS = (
    r"nome|name|rg|ie|cnh|pis|nis|ctps|eleitor|doc|documento|document|nasc|idade|sexo|genero|raca"
    r"|mae|pai|dep|dependente|titular|fiador|avalista|representante|responsavel|contato|socio"
    r"|cliente|assinante|pagador|sacado|destinatario|remetente|funcionario|usuario|user|login"
    r"|renda|cargo|tel|cel|fax|ramal|zap|wpp|msisdn|imei|imsi|iccid|end|rua|numero|cep|zip|bloco"
    r"|apto|referencia|localizacao|lat|lng|lon|gps|ip|mac|placa|banco|agencia|conta|iban|pix|cartao"
    r"|obs|alerta|descricao|texto|msg|notes?|body|conteudo|payload|json|foto|imagem|img|assinatura"
    r"|anexo|link|url|site|website|html|im|cif|isuf|rota|rntc"
)
_PERSONAL = re.compile(rf"{_ANYWHERE}|(^|_)({_WORDS})s?(_|$)")
# Keys, codes, amounts and dates of events say nothing about who a person is.
_HARMLESS = re.compile(
    r"^(ids?|tipo|status|valor|qtde?|quantidade|data|dt)_(?!.*(nasc|anivers|defici|salari|renda))"
    r"|(?<!station)(?<!circuit)_id$"
)


def looks_personal(column: str) -> bool:
    plain = unicodedata.normalize("NFKD", column).encode("ascii", "ignore").decode()
    name = re.sub(r"\W|(?<!v)\d+", "_", snake_case(plain)).strip("_")
    return bool(_PERSONAL.search(name)) and not _HARMLESS.search(name)


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()
