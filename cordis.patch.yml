- insert:
    - id: dsh-memory-band
      name: dsh-memory-band
