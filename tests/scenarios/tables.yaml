name: an expression looks up a cell by key, and gets the column's default for a missing row
pack:
  tables:
    prices: {columns: {gold: 1, shop: none}, rows: {sword: {gold: 50, shop: smith}, bread: {shop: baker}}}
  archetypes:
    clerk:
      triggers:
        - event: spawned
          do:
            - signal: {name: sword, value: 'lookup("prices", "sword", "gold")'}
            - signal: {name: bread, value: 'lookup("prices", "bread", "gold")'}
            - signal: {name: moon, value: 'lookup("prices", "moon", "gold")'}
            - {signal: forged, when: 'lookup("prices", "sword", "shop") == "smith"'}
            - {signal: listed, when: 'has_row("prices", "bread") and not has_row("prices", "moon")'}
entities: {clerk: {archetype: clerk}}
steps:
  - at: 0
    commands:
      - signal: {name: sword, value: 50}
      - signal: {name: bread, value: 1}
      - signal: {name: moon, value: 1}
      - signal: {name: forged}
      - signal: {name: listed}
---
name: a skill's weight comes from a table, by the target's class
pack:
  tables: {weakness: {columns: {fire: 1}, rows: {troll: {fire: 5}}}}
  skills:
    frost: {range: 9, weight: 2, shared_cooldown: magic}
    fire: {range: 9, weight: 'lookup("weakness", target.class, "fire")', shared_cooldown: magic}
  archetypes: {mage: {skills: [frost, fire]}}
entities:
  mage: {archetype: mage}
  hero: {class: dwarf, position: [5, 0, 0]}
steps:
  - {at: 2, set: {hero: {class: troll}}, commands: [{use_skill: {skill: frost}}, {use_skill: {skill: fire}, count: 0}]}
  - {at: 4, commands: [{use_skill: {skill: fire}}, {use_skill: {skill: frost}, count: 0}]}
---
name: the engine adds, changes and removes rows, and a query counts and orders them
pack:
  tables: {jobs: {columns: {pay: 0, danger: 0}, rows: {sweep: {pay: 1}}}}
  queries: {safe: {table: jobs, where: row.danger < 5, order_by: 0 - row.pay}}
  archetypes:
    clerk:
      triggers:
        - event: signal
          name: tell
          do:
            - signal: {name: all, value: count("jobs")}
            - signal: {name: safe, value: count("safe")}
            - signal: {name: best, value: 'first("safe", "pay")'}
entities: {clerk: {archetype: clerk}}
steps:
  - at: 1
    events:
      - add_row: {table: jobs, key: dragon, cells: [{name: pay, number: 900}, {name: danger, number: 9}]}
      - add_row: {table: jobs, key: rats, cells: [{name: pay, number: 20}, {name: danger, number: 1}]}
      - signal: {name: tell}
    commands: [{signal: {name: all, value: 3}}, {signal: {name: safe, value: 2}}, {signal: {name: best, value: 20}}]
  - at: 2
    events: [{add_row: {table: jobs, key: dragon, cells: [{name: danger, number: 0}]}}, {signal: {name: tell}}]
    commands: [{signal: {name: all, value: 3}}, {signal: {name: best, value: 900}}]
  - at: 3
    events:
      - remove_row: {table: jobs, key: dragon}
      - remove_row: {table: jobs, key: rats}
      - remove_row: {table: jobs, key: sweep}
      - signal: {name: tell}
    commands: [{signal: {value: 0}, count: 3}]
---
name: an unknown table or column in an event is a problem
pack: {tables: {jobs: {columns: {pay: 0}}}}
steps:
  - at: 1
    events:
      - add_row: {table: job, key: rats}
      - add_row: {table: jobs, key: rats, cells: [{name: wage, number: 1}]}
    problems: [{code: unknown_name, count: 2}, {message: wage}]
---
name: a script keeps a row for each attacker, and turns on the one with the most grudges
pack:
  tables: {grudges: {columns: {hits: 0}}}
  queries: {worst: {table: grudges, order_by: 0 - row.hits}}
  skills: {swing: {}}
  archetypes:
    dwarf:
      skills: [swing]
      triggers:
        - {event: attacked, do: [{add_row: {table: grudges, of: source, values: {hits: 'source.lookup("grudges", "hits") + 1'}}}]}
        - {event: signal, name: avenge, do: [{fixate: {on: {first: worst}}}, {remove_row: {table: grudges, first: worst}}]}
entities:
  dwarf: {archetype: dwarf}
  giant: {position: [1, 0, 0]}
  gnat: {position: [2, 0, 0]}
steps:
  - {at: 1, events: [{damage: {source: giant, target: dwarf, amount: 900}}]}
  - {at: 2, events: [&sting {damage: {source: gnat, target: dwarf, amount: 1}}]}
  - {at: 3, events: [*sting], expect: {dwarf: {target: giant}}}
  - {at: 4, events: [{signal: {name: avenge}}], expect: {dwarf: {target: gnat}}}
  - {at: 5, events: [{signal: {name: avenge}}], expect: {dwarf: {target: giant}}}
---
name: removing a row that is not there fails, so only one agent takes each job
pack:
  tables: {jobs: {columns: {pay: 0}, rows: {sweep: {pay: 1}}}}
  archetypes:
    servant:
      triggers:
        - event: signal
          name: work
          do: [{selector: [{sequence: [{remove_row: {table: jobs, row: '"sweep"'}}, {emote: sweep}]}, {emote: idle}]}]
entities: {one: {archetype: servant}, two: {archetype: servant}}
steps:
  - at: 1
    events: [{signal: {name: work}}]
    commands: [{emote: {entity: one, name: sweep}}, {emote: {entity: two, name: idle}}, {emote: {}, count: 2}]
---
name: of rows that a query ranks equal, the oldest comes first
pack:
  tables: {queue: {columns: {ticket: 0}, rows: {zed: {ticket: 1}, amy: {ticket: 2}}}}
  queries: {next: queue}
  archetypes:
    clerk:
      triggers:
        - event: spawned
          do:
            - add_row: {table: queue, row: 5, values: {ticket: 3}}
            - {repeat: 3, do: [{signal: {name: serve, value: 'first("next", "ticket")'}}, {remove_row: {table: queue, first: next}}, {wait: 1}]}
entities: {clerk: {archetype: clerk}}
steps:
  - {at: 0.5, commands: [{signal: {value: 1}, count: 1}]}
  - {at: 1.5, commands: [{signal: {value: 2}, count: 1}]}
  - {at: 2.5, commands: [{signal: {value: 3}, count: 1}]}
