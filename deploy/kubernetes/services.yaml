# Each service reads its three URLs from the Secret groundline-<service>. KEDA sets the replicas of geometry and finance.
apiVersion: v1
kind: List
items:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: ingest}
    spec:
      replicas: 1
      selector:
        matchLabels: &ingest {app.kubernetes.io/part-of: groundline, app.kubernetes.io/name: ingest}
      template:
        metadata:
          labels: *ingest
          # The scrape must send GROUNDLINE_METRICS_TOKEN as a bearer token.
          annotations: &scraped {prometheus.io/scrape: "true", prometheus.io/port: "8000"}
        spec: &pod
          automountServiceAccountToken: false
          enableServiceLinks: false
          terminationGracePeriodSeconds: 30
          securityContext: {runAsNonRoot: true, runAsUser: 10001, seccompProfile: {type: RuntimeDefault}}
          volumes: [{name: tmp, emptyDir: {}}]
          containers:
            - &container
              name: service
              image: groundline:local
              ports: [{name: http, containerPort: 8000}]
              volumeMounts: [{name: tmp, mountPath: /tmp}]
              securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
              # A first start compiles the numeric kernels.
              startupProbe: {tcpSocket: {port: http}, periodSeconds: 5, failureThreshold: 60}
              readinessProbe: {httpGet: {path: /health, port: http}, timeoutSeconds: 5}
              livenessProbe: {httpGet: {path: /live, port: http}, timeoutSeconds: 5, failureThreshold: 12}
              command: [python, -m, groundline_ingest, --host, 0.0.0.0, --port, "8000"]
              envFrom: [{secretRef: {name: groundline-ingest}}]
              resources: {requests: {cpu: 500m, memory: 2Gi}}

  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: geometry}
    spec:
      selector:
        matchLabels: &geometry {app.kubernetes.io/part-of: groundline, app.kubernetes.io/name: geometry}
      template:
        metadata: {labels: *geometry, annotations: *scraped}
        spec:
          <<: *pod
          containers:
            - <<: *container
              command: [python, -m, groundline_geometry, --host, 0.0.0.0, --port, "8000"]
              envFrom: [{secretRef: {name: groundline-geometry}}]
              resources: {requests: {cpu: 500m, memory: 512Mi}}

  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: finance}
    spec:
      selector:
        matchLabels: &finance {app.kubernetes.io/part-of: groundline, app.kubernetes.io/name: finance}
      template:
        metadata: {labels: *finance, annotations: *scraped}
        spec:
          <<: *pod
          containers:
            - <<: *container
              command: [python, -m, groundline_finance, --host, 0.0.0.0, --port, "8000"]
              envFrom: [{secretRef: {name: groundline-finance}}]
              resources: {requests: {cpu: 500m, memory: 512Mi}}

  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: analytics}
    spec:
      replicas: 1
      selector:
        matchLabels: &analytics {app.kubernetes.io/part-of: groundline, app.kubernetes.io/name: analytics}
      template:
        metadata: {labels: *analytics, annotations: *scraped}
        spec:
          <<: *pod
          containers:
            - <<: *container
              command: [python, -m, groundline_analytics, --host, 0.0.0.0, --port, "8000"]
              envFrom: [{secretRef: {name: groundline-analytics}}]
              resources: {requests: {cpu: 500m, memory: 512Mi}}

  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: copilot}
    spec:
      replicas: 1
      selector:
        matchLabels: &copilot {app.kubernetes.io/part-of: groundline, app.kubernetes.io/name: copilot}
      template:
        metadata: {labels: *copilot, annotations: *scraped}
        spec:
          <<: *pod
          containers:
            - <<: *container
              command: [python, -m, groundline_copilot, --host, 0.0.0.0, --port, "8000"]
              envFrom: [{secretRef: {name: groundline-copilot}}]
              resources: {requests: {cpu: 500m, memory: 512Mi}}

  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: report}
    spec:
      replicas: 2
      selector:
        matchLabels: &report {app.kubernetes.io/part-of: groundline, app.kubernetes.io/name: report}
      template:
        metadata: {labels: *report, annotations: *scraped}
        spec:
          <<: *pod
          containers:
            - <<: *container
              command: [python, -m, groundline_report, --host, 0.0.0.0, --port, "8000"]
              envFrom: [{secretRef: {name: groundline-report}}]
              resources: {requests: {cpu: 500m, memory: 1Gi}}

  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: gateway}
    spec:
      replicas: 2
      selector:
        matchLabels: &gateway {app.kubernetes.io/part-of: groundline, app.kubernetes.io/name: gateway}
      template:
        metadata: {labels: *gateway}
        spec:
          <<: *pod
          containers:
            - <<: *container
              command: [python, -m, groundline_gateway, --host, 0.0.0.0, --port, "8000"]
              envFrom: [{secretRef: {name: groundline-gateway}}]
              resources: {requests: {cpu: 500m, memory: 512Mi}}
              livenessProbe: {tcpSocket: {port: http}}
              # It stops listening at SIGTERM, and the Service takes a moment to stop sending to it.
              lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}

  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: gateway}
    spec:
      maxUnavailable: 1
      selector: {matchLabels: *gateway}

  - apiVersion: v1
    kind: Service
    metadata: {name: gateway}
    spec:
      selector: *gateway
      ports: [{name: http, port: 80, targetPort: http}]
