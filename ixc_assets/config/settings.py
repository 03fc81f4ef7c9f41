"""The keys that `clients.yml` takes, and what each accepts."""

from datetime import timedelta
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from ixc_assets.catalog import Strategy
from ixc_assets.config import addresses, conditions, cron, values
from ixc_assets.config.allowed_hours import AllowedHours
from ixc_assets.config.document import SettingError, SettingPath
from ixc_assets.errors import suggestion


def _strategy(value: object) -> object:
    return "delta" if str(value).strip().lower() == "incremental" else value


def _schedule(value: object) -> str | None:
    return None if (parsed := cron.parse(value)) == cron.OFF else parsed


def listed(value: object) -> object:
    return value.split(",") if isinstance(value, str) else value


def _one_or_more(value: object) -> object:
    return [value] if isinstance(value, int) else listed(value)


def _ixc_name(name: str) -> str:
    if not (name.isascii() and name.replace("_", "a").isalnum()):
        raise ValueError("an IXC name can have only letters, digits and _.")
    return name


def _schema_name(name: str) -> str:
    if not (name.isprintable() and 0 < len(name.encode()) <= 63) or name.startswith("pg_"):
        raise ValueError("a schema's name must have 1 to 63 bytes and must not start with pg_.")
    return name


Column = Annotated[str, AfterValidator(str.lower)]
Columns = Annotated[frozenset[Column], BeforeValidator(listed)]
Conditions = Annotated[conditions.Conditions, BeforeValidator(conditions.parse)]
Count = Annotated[int, Field(ge=0)]
Cron = Annotated[str, BeforeValidator(cron.parse)]
Duration = Annotated[timedelta, BeforeValidator(values.duration)]
Hours = Annotated[AllowedHours, BeforeValidator(values.hours)]
HttpUrl = Annotated[str, AfterValidator(values.http_url)]
IxcName = Annotated[str, AfterValidator(_ixc_name)]
Mailbox = Annotated[addresses.Mailbox, BeforeValidator(addresses.mailbox)]
Mailboxes = Annotated[tuple[Mailbox, ...], BeforeValidator(addresses.mailboxes)]
OneLine = Annotated[str, AfterValidator(addresses.one_line)]
Personal = Literal["keep", "exclude"]
Schedule = Annotated[str | None, BeforeValidator(_schedule)]
SchemaName = Annotated[str, AfterValidator(_schema_name)]
SourceName = Literal["api", "mariadb"]


class _Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, hide_input_in_errors=True)

    @field_validator("*", mode="before")
    @classmethod
    def _in_any_letter_case(cls, value: object, info: ValidationInfo) -> object:
        """The words of a `Literal` get their declared spelling, which is the one in fingerprints."""
        words = _fixed_words(cls.model_fields[str(info.field_name)].annotation)
        return words.get(value.strip().lower(), value) if isinstance(value, str) else value


def _fixed_words(annotation: object) -> dict[str, str]:
    if isinstance(annotation, str):
        return {annotation.lower(): annotation}
    return {key: word for part in get_args(annotation) for key, word in _fixed_words(part).items()}


class SourceSettings(_Settings):
    max_retries: Annotated[int, Field(ge=0, le=50)] = 5
    backoff_factor: Annotated[float, Field(ge=0, le=60)] = 1
    ca_bundle: str | None = None
    tls_fingerprint: Annotated[str, AfterValidator(values.fingerprint)] | None = None
    busy_hours: Hours | None = None


class ApiSettings(SourceSettings):
    base_url: Annotated[str, AfterValidator(values.base_url)]
    token: Annotated[str, AfterValidator(values.token)]
    max_concurrency: Annotated[int, Field(ge=1, le=32)] = 4
    timeout_s: Annotated[float, Field(gt=0, le=3600)] = 120
    method: Literal["GET", "POST"] = "GET"
    allowed_hours: Hours | None = None


class MariaDbSettings(SourceSettings):
    dsn: Annotated[values.MariaDbLogin, BeforeValidator(values.mariadb_dsn)]
    max_concurrency: Annotated[int, Field(ge=1, le=32)] = 2
    timeout_s: Annotated[float, Field(ge=0.01, le=3600)] = 15
    tls: bool | None = None
    tls_verify_by_password: bool = False


class HistorySettings(_Settings):
    columns: Annotated[Columns, Field(min_length=1)]


class EndpointIdentity(_Settings):
    """What must be known before an entry's defaults can be looked up."""

    model_config = ConfigDict(extra="ignore")

    name: str | None = None
    stream: str | None = None
    api_endpoint: IxcName | None = None
    table: IxcName | None = None


class EndpointSettings(_Settings):
    """Every setting of an endpoint. Those with no default here have one in the catalog."""

    model_config = ConfigDict(frozen=True)

    name: str
    stream: str | None = None
    api_endpoint: IxcName
    source: SourceName | None = None
    table: IxcName | None = None
    description: str
    enabled: bool = True
    strategy: Annotated[Strategy, BeforeValidator(_strategy)]
    pk_column: IxcName
    filter_prefix: IxcName
    replication_key: IxcName | None
    where: Annotated[Conditions, AfterValidator(conditions.for_ixc)] = ()
    recheck: Conditions
    keep_deleted: bool = False
    max_deletes: Annotated[values.Quota | None, BeforeValidator(values.quota)] = None
    page_size: Annotated[int, Field(ge=1, le=10_000)] = 1000
    fields: Annotated[Columns, Field(min_length=1)] | None
    exclude: Columns = frozenset()
    hash: Columns = frozenset()
    personal: Personal = "keep"
    keep_personal: Columns = frozenset()
    types: dict[Column, Annotated[str, AfterValidator(values.column_type)]] = {}
    indexes: Columns = frozenset()
    history: HistorySettings | bool = False
    reconcile: bool = True
    lookback: Duration = timedelta(minutes=15)
    max_dead_letters: Count = 0
    schedule: Schedule
    full_schedule: Schedule


class MetricsSettings(_Settings):
    not_churn: Annotated[tuple[Count, ...], BeforeValidator(_one_or_more)] | None = None


class ReportSettings(_Settings):
    logo: str | None = None
    prepared_by: OneLine | None = None
    to: Mailboxes | None = None
    copy_to: Mailboxes = ()
    sender: Mailbox | None = Field(default=None, alias="from")
    smtp_url: Annotated[addresses.SmtpServer, BeforeValidator(addresses.smtp_url)] | None = None
    day: Annotated[int, Field(ge=1, le=31)] = 3


class ClientSettings(_Settings):
    enabled: bool = True
    display_name: OneLine | None = None
    report: None = None
    """It is read apart, as `ReportSettings`."""
    api: ApiSettings | None = None
    mariadb: MariaDbSettings | None = None
    endpoints: Annotated[list[Any], Field(min_length=1)]
    overrides: dict[str, Any] = {}
    postgres_dsn: Annotated[
        dict[str, str], BeforeValidator(lambda v: values.dsn(str(v).strip()))
    ] = {}
    schema_name: SchemaName | None = None
    etl_schema: SchemaName = "etl"
    union_schema: SchemaName | None = None
    metrics: bool | MetricsSettings = False
    timezone: Annotated[str, AfterValidator(values.timezone)] = "America/Sao_Paulo"
    schedule: Cron | None = None
    full_schedule: Cron | None = None
    lookback: Duration | None = None
    max_dead_letters: Count | None = None
    retention_days: Annotated[int, Field(ge=1, le=36_500)] = 90
    webhook_url: HttpUrl | None = None
    heartbeat_url: HttpUrl | None = None
    hash_key: str | None = None
    personal: Personal | None = None


_SECTIONS: dict[str, type[_Settings]] = {
    "the client": ClientSettings,
    "`api`": ApiSettings,
    "`mariadb`": MariaDbSettings,
    "an entry of `endpoints`": EndpointSettings,
    "`report`": ReportSettings,
}
S = TypeVar("S", bound=_Settings)


def parse(model: type[S], given: object, at: SettingPath) -> S:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        # A misspelt key also shows as a missing one, and the misspelling is the cause.
        first = min(error.errors(), key=lambda item: item["type"] != "extra_forbidden")
    location = first["loc"]
    if location[:1] == ("history",):
        raise SettingError((*at, "history"), "write true, false or {columns: [a, b]}.")
    if location[:1] == ("metrics",):
        raise SettingError(
            (*at, "metrics"), "write true, false or {not_churn: [3, 7]}, with the reasons' ids."
        )
    if first["type"] == "extra_forbidden":
        owner = _SECTIONS[f"`{location[0]}`"] if len(location) > 1 else model
        problem = f"this is an unknown setting.{_hint(str(location[-1]), owner)}"
    elif first["type"] == "missing":
        problem = "this setting is required."
    elif first["type"] in ("model_type", "dict_type"):
        problem = "this must be a block of `key: value` settings. Check the indentation."
    elif first["type"] == "too_short":
        problem = "the list is empty. Give it at least one entry."
    else:
        problem = (
            first["msg"].removeprefix("Value error, ").replace("Input should", "the value should")
        )
    raise SettingError((*at, *location), problem)


def _keys(model: type[_Settings]) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()]


def _hint(key: str, owner: type[_Settings]) -> str:
    for section, model in _SECTIONS.items():
        if key in _keys(model):
            return f" It belongs under {section}."
    known = _keys(owner)
    return suggestion(key, known) or f" The settings here are: {', '.join(known)}."
