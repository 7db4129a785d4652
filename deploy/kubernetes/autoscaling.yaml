# Geometry and finance scale apart, each on its own consumers' lag: single studies, and chunks of a screen.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: geometry}
spec:
  scaleTargetRef: {name: geometry}
  # One must stay, to answer queries and to sweep.
  minReplicaCount: 1
  maxReplicaCount: 16
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.nats.svc:8222
        account: $G
        stream: GROUNDLINE_COMMANDS
        consumer: cmd-study
        lagThreshold: "20"
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.nats.svc:8222
        account: $G
        stream: GROUNDLINE_STEPS
        consumer: work-screen-planned
        lagThreshold: "10"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: finance}
spec:
  scaleTargetRef: {name: finance}
  # One must stay, to answer queries and to sweep.
  minReplicaCount: 1
  maxReplicaCount: 16
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.nats.svc:8222
        account: $G
        stream: GROUNDLINE_STEPS
        consumer: evt-site-analysed
        lagThreshold: "20"
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.nats.svc:8222
        account: $G
        stream: GROUNDLINE_STEPS
        consumer: work-screen-analysed
        lagThreshold: "10"
