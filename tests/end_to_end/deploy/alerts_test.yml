rule_files: [../../deploy/prometheus/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{service="finance", instance="a"}', values: "1 1 1 stale"}
      - {series: 'up{service="geometry", instance="a"}', values: "1 0x60"}
      - {series: 'up{service="geometry", instance="b"}', values: "1x60"}
      - {series: 'groundline_dead_letters_total{subject="s"}', values: "0 0 0 1x60"}
      - {series: 'groundline_queue_lag{subject="stuck"}', values: "3x60"}
      - {series: 'groundline_queue_lag{subject="moving"}', values: "3x60"}
      - {series: 'groundline_stage_seconds_count{subject="moving"}', values: "0+5x60"}
    alert_rule_test:
      - eval_time: 10m
        alertname: ServiceDown
        exp_alerts:
          - exp_labels: {service: finance, severity: page}
            exp_annotations: {summary: No finance process answers}
      - eval_time: 5m
        alertname: DeadLetters
        exp_alerts:
          - exp_labels: {subject: s, severity: ticket}
            exp_annotations: {summary: A message on s was given up on}
      - {eval_time: 30m, alertname: DeadLetters}
      - eval_time: 40m
        alertname: QueueStuck
        exp_alerts:
          - exp_labels: {subject: stuck, severity: page}
            exp_annotations: {summary: "Messages wait on stuck, and none is being finished"}
