# A diamond: one task, then two at once, then one that needs both.
name: quickstart
checks: [node --test] # aw runs this itself on every tree that lands

tasks:
  - id: rename
    run: node tools/rename.mjs conv convert
    scope: [src/**, test/**]

  - id: mass
    run: node tools/add-quantity.mjs mass g=1 kg=1000 lb=453.59237
    depends_on: [rename]
    scope: [src/mass.mjs, test/mass.test.mjs]

  - id: time
    run: node tools/add-quantity.mjs time s=1 min=60 h=3600
    depends_on: [rename]
    scope: [src/time.mjs, test/time.test.mjs]

  - id: index
    run: node tools/write-index.mjs
    depends_on: [mass, time]
    checks:
      - [node, -e, "import('./src/index.mjs').then(({ mass, time }) => mass(1, 'kg', 'g') + time(1, 'h', 's'))"]
