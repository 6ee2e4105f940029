name: a target rule narrows the table, and falls back to threat unless it is strict
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes:
    hunter: {skills: [swing], target: {when: target.class == "priest"}}
    zealot: {extends: hunter, target: {strict: true}}
entities:
  hunter: {archetype: hunter}
  zealot: {archetype: zealot}
  tank: {position: [1, 0, 0]}
steps:
  - {at: 1, expect: {hunter: {target: tank}, zealot: {target: none, mode: life}}}
  - at: 2
    add: {priest: {class: priest, position: [9, 0, 0]}}
    expect: {hunter: {target: priest}, zealot: {target: priest}}
---
name: top healer, top damager and nearest are one line each
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes:
    silencer: {skills: [swing], target: {by: target.healing}}
    avenger: {skills: [swing], target: {by: target.damage}}
    brawler: {skills: [swing], target: {by: 1 / distance}}
entities:
  silencer: {archetype: silencer}
  avenger: {archetype: avenger}
  brawler: {archetype: brawler}
  tank: {position: [1, 0, 0], threat_modifiers: {damage: 100}}
  mage: {position: [8, 0, 0]}
  priest: {position: [9, 0, 0]}
steps:
  - at: 1
    events:
      - damage: {source: tank, target: avenger, amount: 10}
      - damage: {source: mage, target: avenger, amount: 30}
      - damage: {source: mage, target: brawler, amount: 3000}
      - heal: {source: priest, target: tank, amount: 1}
    expect: {silencer: {target: priest}, avenger: {target: mage}, brawler: {target: tank}}
---
name: a random target is drawn once, not at every think
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes:
    jester: {skills: [swing], target: {by: random()}}
    gambler: {skills: [swing], target: {pick: {top: 3}}}
entities:
  jester: {archetype: jester}
  gambler: {archetype: gambler}
  a: {position: [1, 0, 0]}
  b: {position: [1, 0, 1]}
  c: {position: [1, 0, -1]}
steps:
  - {at: 10, decisions: [{entity: jester, count: 1}, {entity: gambler, count: 1}]}
---
name: momentum keeps a tactic whose score wobbles
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  attributes: {urge: 0.9}
  archetypes:
    ogre: {skills: [swing], tactics: {fight: {}, wait: {move: hold, weight: self.urge}}}
entities:
  ogre: {archetype: ogre}
  hero: {position: [1, 0, 0]}
steps:
  - at: 1
    set: {ogre: {attributes: {urge: 1.24}}}
    expect: {ogre: {tactic: fight, tactic_scores: {fight: 1, wait: 1.24}}}
  - {at: 2, set: {ogre: {attributes: {urge: 1.26}}}, expect: {ogre: {tactic: wait}}}
  - {at: 3, set: {ogre: {attributes: {urge: 0.81}}}, expect: {ogre: {tactic: wait}}}
  - {at: 4, set: {ogre: {attributes: {urge: 0.79}}}, expect: {ogre: {tactic: fight}}}
---
name: an opening tactic lasts its minimum time, is used once a fight, and yields to a higher rank
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes:
    ogre:
      skills: [swing]
      opening: roar
      tactics:
        fight: {}
        roar: {move: hold, weight: 0.1, min_time: 2, once: true, skills: []}
        run: {move: flee, rank: 1, when: self.hp_pct < 0.2}
entities:
  ogre: {archetype: ogre}
  hurt: {archetype: ogre}
  hero: {position: [1, 0, 0]}
steps:
  - at: 1
    set: {hurt: {hp: 10}}
    expect: {ogre: {tactic: roar}, hurt: {tactic: run}}
  - {at: 1.9, expect: {ogre: {tactic: roar}}, commands: [{use_skill: {entity: ogre}, count: 0}]}
  - {at: 2, expect: {ogre: {tactic: fight}}}
  - {at: 3, remove: [hero], expect: {ogre: {tactic: none}}}
  - {at: 4, add: {hero: {position: [1, 0, 0]}}, expect: {ogre: {tactic: roar}}}
---
name: a tactic that was left waits out its cooldown, and one marked once does not come back
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes:
    ogre:
      skills: [swing]
      tactics: {fight: {}, guard: {move: hold, rank: 1, when: target.casting, cooldown: 3}}
    coward: {extends: ogre, tactics: {guard: {cooldown: 0, once: true}}}
entities:
  ogre: {archetype: ogre}
  coward: {archetype: coward}
  hero: {position: [1, 0, 0], casting: fireball}
steps:
  - {at: 1, set: {hero: {casting: none}}, decisions: [{tactic: guard, count: 2}]}
  - {at: 2, set: {hero: {casting: fireball}}}
  - {at: 3.9, expect: {ogre: {tactic: fight}}}
  - {at: 4, expect: {ogre: {tactic: guard}, coward: {tactic: fight}}}
---
name: a target pacing across the edge of a weapon's range causes one swap
pack:
  weapons: {axe: {range: 2}, bow: {min_range: 2, range: 20}}
  skills: {chop: {weapon: axe}, shoot: {weapon: bow}}
  archetypes: {raider: {skills: [chop, shoot]}}
entities:
  raider: {archetype: raider}
  hero: {position: [2.4, 0, 0]}
steps:
  - {at: 1, set: {hero: {position: [3.2, 0, 0]}}, commands: [{equip: {weapon: bow}, count: 1}]}
  - {at: 2, set: {hero: {position: [2.4, 0, 0]}}, commands: [{equip: {}, count: 0}]}
  - {at: 3, set: {hero: {position: [3.2, 0, 0]}}, commands: [{equip: {}, count: 0}]}
  - {at: 4, set: {hero: {position: [2.4, 0, 0]}}, commands: [{equip: {}, count: 0}]}
  - {at: 5.9, commands: [{equip: {}, count: 0}]}
  # It has stayed too close for the bow for two seconds.
  - {at: 6, commands: [{equip: {weapon: axe, duration: 0.5}, count: 1}]}
---
name: a caster that runs out of mana draws its staff, and a report of more mana brings the wand back
pack:
  weapons: {wand: {range: 20}, staff: {range: 2}}
  skills: {bolt: {weapon: wand, cost: 40}, bonk: {weapon: staff}}
  archetypes: {mage: {skills: [bolt, bonk]}}
entities:
  mage: {archetype: mage}
  hero: {position: [8, 0, 0]}
steps:
  - at: 5
    expect: {mage: {weapon: staff}}
    commands: [{use_skill: {skill: bolt, cost: 40}, count: 2}, {move: {way: chase}}]
  - {at: 5.1, set: {mage: {mp: 45}}}
  - {at: 9, commands: [{use_skill: {skill: bolt}, count: 1}]}
---
name: skills share a cooldown, and an item runs out of charges
pack:
  skills:
    bomb: {range: 9, cooldown: 2, charges: 2, shared_cooldown: throw, weight: 2}
    stone: {range: 9, cooldown: 2, shared_cooldown: throw}
  archetypes: {goblin: {reaction: 0, skills: [bomb, stone]}}
entities:
  goblin: {archetype: goblin}
  hero: {position: [5, 0, 0]}
steps:
  - {at: 3.9, commands: [{use_skill: {skill: bomb}, count: 2}, {use_skill: {skill: stone}, count: 0}]}
  - {at: 7.9, commands: [{use_skill: {skill: bomb}, count: 0}, {use_skill: {skill: stone}, count: 2}]}
---
name: a skill waits until its target is within its arc, and the agent is told to turn
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {ogre: {skills: [swing]}}
entities:
  ogre: {archetype: ogre}
  hero: {position: [-1, 0, 0]}
steps:
  - at: 0.9
    commands: [{use_skill: {}, count: 0}, {face: {target: hero, direction: [-1, 0, 0]}, count: 1}]
  - at: 1
    set: {ogre: {facing: [-1, 0, 1]}}
  - {at: 1.1, commands: [{use_skill: {}, count: 1}]}
---
name: ranges are measured between surfaces, of boxes too
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes:
    ogre: {skills: [swing], radius: 1, senses: {radius: 20}, tactics: {stand: {move: hold}}}
entities:
  ogre: {archetype: ogre}
  cart: {kind: tower, position: [8.1, 0, 0], box: [10, 2, 2]}
steps:
  - {at: 1, commands: [{use_skill: {}, count: 0}]}
  - {at: 2, set: {cart: {position: [8, 0, 0]}}, commands: [{use_skill: {target: cart}, count: 1}]}
  - {at: 2.5, set: {cart: {facing: [0, 0, 1]}}}
  - {at: 5, commands: [{use_skill: {}, count: 0}]}
---
name: expressions read statuses, tags, counts and times
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  statuses: {frozen: rooted}
  archetypes:
    ogre:
      skills: [swing]
      reaction: 0
      tags: [big]
      tactics:
        fight: {rank: 1}
        stacks: {weight: 'target.stacks("poison")'}
        left: {weight: 'target.time_left("poison")'}
        mapped: {weight: 'target.has("rooted") and self.tagged("big") and not target.tagged("big")'}
        enemies: {weight: enemies_within(4)}
        allies: {weight: allies_within(20)}
        fighting: {weight: time_in_combat}
        since: {weight: 'time_since("swing")'}
        spacing: {weight: distance - gap}
        names: {weight: 'target.faction == "heroes" and target.kind == "player" and self.tier == "normal"'}
        undefined: {consider: [{input: 0 / (self.hp - 100)}]}
entities:
  ogre: {archetype: ogre}
  mate: {archetype: ogre, position: [-19, 0, 0]}
  hero: {position: [1, 0, 0], statuses: [frozen, {name: poison, stacks: 3, seconds_left: 5}]}
  second: {position: [3.9, 0, 0]}
  third: {position: [4.1, 0, 0]}
steps:
  - at: 1.5
    expect:
      ogre:
        tactic_scores:
          {stacks: 3, left: 3.5, mapped: 1, enemies: 2, allies: 1, fighting: 1.5, since: 0.5,
           spacing: 0.8, names: 1, undefined: 0}
