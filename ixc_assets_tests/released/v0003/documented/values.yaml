# values.yaml
runLauncher:
  type: K8sRunLauncher
dagsterDaemon:
  runCoordinator:
    enabled: true
    type: QueuedRunCoordinator
    config:
      queuedRunCoordinator:
        maxConcurrentRuns: 8
        tagConcurrencyLimits:
          - {key: ixc/long, limit: 6}
          - {key: ixc/bulk, limit: 4}
  runMonitoring:
    enabled: true
    maxRuntimeSeconds: 86400
  schedules:
    useThreads: true
    numWorkers: 4
telemetry:
  enabled: false
dagster-user-deployments:
  deployments:
    - name: ixc
      image: {repository: your-registry/ixc-assets, tag: 0.3.0, pullPolicy: IfNotPresent}
      port: 3030
      codeServerArgs: [--module-name, ixc_assets.definitions]
      includeConfigInLaunchedRuns: {enabled: true}
      envSecrets: [{name: ixc-secrets}]
      volumes: [{name: config, configMap: {name: ixc-config}}]
      volumeMounts: [{name: config, mountPath: /config}]
      resources:
        requests: {cpu: 500m, memory: 512Mi}
