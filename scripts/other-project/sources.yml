version: 2

sources:
  - name: public
    tables:
      - name: orders
        columns:
          - name: id
          - name: note
