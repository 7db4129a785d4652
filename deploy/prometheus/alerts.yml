# docs/operating/runbook.md has a row for each alert.
groups:
  - name: groundline
    rules:
      - alert: ServiceDown
        # A stopped container leaves DNS, so its series ends where a hung one's would fall to 0.
        expr: max by (service) (max_over_time(up{service!=""}[7d])) unless on (service) up == 1
        for: 3m
        labels: {severity: page}
        annotations: {summary: "No {{ $labels.service }} process answers"}
      - alert: QueueLagging
        expr: max by (subject) (groundline_queue_lag) > 1000
        for: 10m
        labels: {severity: page}
        annotations: {summary: "Over 1,000 messages wait on {{ $labels.subject }}"}
      - alert: QueueStuck
        expr: >
          max by (subject) (groundline_queue_lag) > 0
          unless sum by (subject) (increase(groundline_stage_seconds_count[15m])) > 0
        for: 30m
        labels: {severity: page}
        annotations: {summary: "Messages wait on {{ $labels.subject }}, and none is being finished"}
      - alert: DeadLetters
        expr: sum by (subject) (increase(groundline_dead_letters_total[15m])) > 0
        labels: {severity: ticket}
        annotations: {summary: "A message on {{ $labels.subject }} was given up on"}
      - alert: Retrying
        expr: sum by (subject) (rate(groundline_retries_total[5m])) > 0.1
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "Messages on {{ $labels.subject }} keep failing"}
      - alert: StudiesSlow
        expr: >
          histogram_quantile(0.95, sum by (subject, le) (rate(
            groundline_stage_seconds_bucket{subject=~".*(cmd.study|site.analysed|finance.analysed)"}[10m]))) > 5
        for: 15m
        labels: {severity: ticket}
        annotations: {summary: "One message in twenty on {{ $labels.subject }} takes over 5 s"}
      - alert: AnswersBlocked
        expr: sum(increase(groundline_blocked_answers_total[1h])) > 20
        labels: {severity: ticket}
        annotations: {summary: "The grounding check is refusing many of the language model's answers"}
