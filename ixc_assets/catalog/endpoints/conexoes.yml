api_endpoint: radacct
description: "RADIUS accounting sessions. Can hold tens of millions of rows."
pk_column: radacctid
filter_prefix: radacct
in_database: partial
# This is set when a session ends. RADIUS may still write to it later.
replication_key: acctstoptime
strategy: delta
recheck: ["acctstoptime is empty"]
weekly_full: false
modified_column: acctupdatetime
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
