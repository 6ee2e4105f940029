# Traits are fixed here, so each mood follows from the rules in packs/std/temper.yaml.
name: moods follow health, odds and traits
pack:
  archetypes:
    orc: {extends: [std.melee, std.temper]}
    coward: {extends: orc, traits: {courage: {mean: 0, spread: 0}, temper: {mean: 0, spread: 0}}}
    hero: {extends: coward, traits: {courage: 1}}
    hothead: {extends: hero, traits: {temper: 1}}
    middling: {extends: coward, traits: {courage: 0.5, temper: 0.5}}
entities:
  coward: {archetype: coward}
  hothead: {archetype: hothead, position: [100, 0, 0]}
  middling: {archetype: middling, position: [200, 0, 0]}
  a: {position: [2, 0, 0]}
  b: {position: [102, 0, 0]}
  c: {position: [202, 0, 0]}
steps:
  - at: 1
    expect:
      coward: {mood: {fear: 0, rage: 0, confidence: 0}}
      hothead: {mood: {fear: 0, rage: 0, confidence: 1}}
      middling: {mood: {fear: 0, rage: 0, confidence: 0.5}}
  - {at: 1.1, set: {coward: {hp: 10}, hothead: {hp: 10}, middling: {hp: 50}}}
  - at: 1.5
    expect:
      coward: {mood: {fear: 1, rage: 0}}
      hothead: {mood: {fear: 0, rage: 1}}
      middling: {mood: {fear: 0.25, rage: 0.25}}
---
name: nothing comes over an unhurt monster in an even fight
play: true
pack:
  archetypes:
    orc: {extends: [std.melee, std.temper]}
    coward: {extends: orc, traits: {courage: {mean: 0, spread: 0}, temper: {mean: 0, spread: 0}}}
    hero: {extends: coward, traits: {courage: 1}}
    hothead: {extends: hero, traits: {temper: 1}}
    middling: {extends: coward, traits: {courage: 0.5, temper: 0.5}}
entities:
  orc: {archetype: orc}
  player: {position: [2, 0, 0]}
steps:
  - {at: 60, commands: [{mutate: {}, count: 0}, {use_skill: {}}]}
---
# At 0.3 a second, the odds that one has not struck after 25 s are 1 in 1,800.
name: near death a coward panics, a hothead goes berserk, a hero makes a stand and a warrior never panics
play: true
pack:
  archetypes:
    coward:
      extends: [std.melee, std.temper]
      traits: {courage: {mean: 0, spread: 0}, temper: {mean: 0, spread: 0}}
    hothead: {extends: coward, traits: {courage: 1, temper: 1}}
    hero: {extends: coward, traits: {courage: 1}}
    warrior: {extends: [std.warrior, coward]}
entities:
  coward: {archetype: coward, hp: 10}
  hothead: {archetype: hothead, position: [100, 0, 0], hp: 10}
  hero: {archetype: hero, position: [200, 0, 0], hp: 10}
  warrior: {archetype: warrior, position: [300, 0, 0], hp: 10}
  a: {position: [2, 0, 0]}
  b: {position: [102, 0, 0]}
  c: {position: [202, 0, 0]}
  d: {position: [302, 0, 0]}
steps:
  - at: 35
    commands:
      - mutate: {entity: coward, mutation: panic}
      - mutate: {entity: hothead, mutation: berserk}
      - mutate: {entity: hero, mutation: last_stand}
      - {mutate: {entity: warrior}, count: 0}
---
# The rest raise one mutation's rate, so that it strikes when its moment comes.
name: a berserk monster rushes the nearest at half as fast again, and afterwards is as it was
play: true
pack:
  archetypes:
    orc:
      extends: [std.melee, std.temper]
      senses: {radius: 20}
      mutations: {berserk: {rate: "if(self.hp_pct < 0.9, 1000, 0)"}, panic: {rate: 0}, cunning: {rate: 0}}
entities:
  orc: {archetype: orc}
  archer: {position: [18, 0, 0]}
  squire: {position: [-4, 0, 0]}
steps:
  - at: 0
    events: [{damage: {source: archer, target: orc, amount: 500}}]
    commands: [{move: {target: archer, speed: 4}}]
  - at: 0.3
    set: {orc: {hp: 80}}
    commands: [{emote: {name: roar}, count: 1}, {move: {target: squire, speed: 6}}]
  - at: 8
    expect: {orc: {target: squire, mutations: [berserk]}}
    commands: [{use_skill: {target: squire}}]
  - at: 10
    expect: {orc: {target: archer, mutations: []}}
    commands: [{move: {target: archer, speed: 4}}]
---
name: a panicking mage runs without casting for 4 s, and then fights again
play: true
pack:
  archetypes:
    witch:
      extends: [std.mage, std.temper]
      mutations: {panic: {rate: "if(self.hp_pct < 0.9, 1000, 0)"}, berserk: {rate: 0}}
entities:
  witch: {archetype: witch}
  hero: {position: [6, 0, 0]}
steps:
  - at: 2
    set: {witch: {hp: 80}}
    commands: [{say: {bark: panic}, count: 1}, {move: {way: flee, speed: 5}}]
  - at: 5.9
    expect: {witch: {tactic: flee, mutations: [panic], near: {entity: hero, beyond: 12}}}
    commands: [{use_skill: {}, count: 0}]
  - {at: 10, expect: {witch: {tactic: fight, mutations: []}}, commands: [{use_skill: {}}]}
---
name: a mage that makes a last stand does not flee until it is over
play: true
pack:
  archetypes:
    witch:
      extends: [std.mage, std.temper]
      mutations: {last_stand: {rate: 1000}, berserk: {rate: 0}, panic: {rate: 0}}
entities:
  witch: {archetype: witch}
  hero: {position: [8, 0, 0]}
steps:
  - {at: 1, set: {witch: {hp: 24}}, commands: [{say: {bark: last_stand}, count: 1}]}
  - {at: 2, set: {witch: {hp: 10}}}
  - at: 10.9
    expect: {witch: {mutations: [last_stand]}}
    commands: [{move: {way: flee}, count: 0}, {use_skill: {}, count: {min: 3}}]
  - {at: 11.5, expect: {witch: {tactic: flee}}}
---
name: a cunning monster leaves the tank for the weakest, for 6 s
play: true
pack:
  archetypes:
    orc:
      extends: [std.melee, std.temper]
      mutations: {cunning: {rate: "if(time_in_combat > 1.95, 1000, 0)"}, panic: {rate: 0}}
entities:
  orc: {archetype: orc}
  tank: {position: [2, 0, 0], hp: 500}
  mage: {position: [-5, 0, 0], hp: 40}
steps:
  - {at: 0, events: [{damage: {source: tank, target: orc, amount: 500}}]}
  - {at: 1.9, expect: {orc: {target: tank}}}
  - {at: 7.9, expect: {orc: {target: mage, mutations: [cunning]}}, commands: [{use_skill: {target: mage}}]}
  - {at: 8.3, expect: {orc: {target: tank, mutations: []}}}
---
name: a monster that panics under fire from afar runs too
play: true
pack:
  archetypes:
    orc: {extends: [std.melee, std.temper], mutations: {panic: {rate: 1000}}}
entities:
  orc: {archetype: orc}
  hero: {position: [20, 0, 0]}
steps:
  - {at: 0, events: [{damage: {source: hero, target: orc, amount: 5}}]}
  - {at: 3, expect: {orc: {near: {entity: hero, beyond: 30}}}}
