api_endpoint: radacct
description: "RADIUS accounting sessions. Can hold tens of millions of rows."
pk_column: radacctid
filter_prefix: radacct
# Only open sessions change, and this is set when one ends.
replication_key: acctstoptime
strategy: delta
recheck: ["acctstoptime is empty"]
weekly_full: false
large: true
indexed: [username]
harmless: [xascendsessionsvrkey]
# Model-labelled.
personal: [username, callingstationid, framedipaddress, framedipv6prefix, delegatedipv6prefix]
columns:
  bigint: [
    radacctid, acctsessiontime, acctinputoctets, acctoutputoctets, acctstartdelay, acctstopdelay,
    cliente, acctinterval]
  timestamp: [acctstarttime, acctstoptime, acctupdatetime]
  text: [
    acctsessionid, acctuniqueid, username, groupname, realm, nasipaddress, nasportid, nasporttype,
    acctauthentic, connectinfo_start, connectinfo_stop, calledstationid, callingstationid,
    acctterminatecause, servicetype, framedprotocol, framedipaddress, framedipv6prefix,
    delegatedipv6prefix, nasipv6address, xascendsessionsvrkey]
