name: kinds
profile: warehouse

on-run-end:
  - select 1
