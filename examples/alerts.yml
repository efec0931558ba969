# Prometheus alerts on the metrics of `buildcheck --write prometheus=FILE`.
groups:
  - name: buildcheck
    rules:
      - alert: BuildHostBlocked
        expr: buildcheck_verdict{verdict="blocked"} == 1
        for: 15m
        annotations:
          summary: "{{ $labels.host }} cannot build {{ $labels.target }} {{ $labels.release }}"
      - alert: BuildcheckReportStale
        expr: time() - buildcheck_last_run_timestamp_seconds > 2 * 86400
        annotations:
          summary: "{{ $labels.host }} has not been checked for two days"
