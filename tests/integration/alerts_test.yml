rule_files: [../../examples/alerts.yml]
evaluation_interval: 5m
tests:
  - interval: 5m
    input_series:
      - series: buildcheck_verdict{host="a",target="paddle",release="3.0",verdict="blocked"}
        values: 1+0x12
      - series: buildcheck_verdict{host="b",target="paddle",release="3.0",verdict="blocked"}
        values: 0+0x12
      - series: buildcheck_last_run_timestamp_seconds{host="a"}
        values: 0+0x600
      - series: buildcheck_last_run_timestamp_seconds{host="b"}
        values: 0+300x600
    alert_rule_test:
      - alertname: BuildHostBlocked
        eval_time: 30m
        exp_alerts:
          - exp_labels: {host: a, target: paddle, release: "3.0", verdict: blocked}
            exp_annotations: {summary: a cannot build paddle 3.0}
      - alertname: BuildcheckReportStale
        eval_time: 47h
        exp_alerts: []
      - alertname: BuildcheckReportStale
        eval_time: 49h
        exp_alerts:
          - exp_labels: {host: a}
            exp_annotations: {summary: a has not been checked for two days}
