name: an agent tells a button from a device, walks to it and works it
play: true
pack:
  archetypes:
    butler: {triggers: [{event: spawned, do: [{operate: {object: button, verb: press}}, {emote: done}]}]}
entities:
  butler: {archetype: butler}
  pump: {kind: device, position: [3, 0, 3]}
  bell: {kind: button, position: [12, 0, 0]}
steps:
  - {at: 2, commands: [{operate: {}, count: 0}, {emote: {}, count: 0}]}
  - at: 5
    expect: {butler: {mode: life, near: {position: [12, 0, 0], within: 2.5}}}
    commands: [{operate: {target: bell, verb: press}}, {operate: {}, count: 1}, {emote: {}, count: 1}]
---
name: working an object fails when there is none
pack:
  archetypes: {butler: {triggers: [{event: spawned, do: [{selector: [{operate: button}, {emote: shrug}]}]}]}}
entities: {butler: {archetype: butler}}
steps:
  - {at: 1, commands: [{emote: {}, count: 1}, {operate: {}, count: 0}]}
---
name: a trigger fires once for an object of its kind or tag that comes into view
pack:
  archetypes:
    tinker:
      think: 0.5
      triggers:
        - {event: object_seen, name: device, do: [{emote: {code: peer, to: source}}]}
        - {event: object_seen, name: alarm, within: 3, do: [{emote: {code: gasp, to: source}}]}
entities:
  tinker: {archetype: tinker}
  pump: {kind: device, position: [30, 0, 0]}
  bell: {kind: button, tags: [alarm], position: [30, 0, 6]}
steps:
  - {at: 1, commands: [{emote: {}, count: 0}]}
  - {at: 1.1, set: {tinker: {position: [25, 0, 0]}}}
  - {at: 3, commands: [{emote: {name: peer, target: pump}}, {emote: {}, count: 1}]}
  - {at: 3.1, set: {tinker: {position: [29, 0, 5]}}}
  - at: 5
    expect: {tinker: {mode: life, table: []}}
    commands: [{emote: {name: gasp, target: bell}}, {emote: {}, count: 1}]
---
name: an agent opens a door on its way, and one that cannot stays outside
play: true
pack:
  archetypes:
    cow: {life: [{move: [14.5, 0, 1.5]}, {wait: 60}]}
    maid: {extends: cow, opens_doors: true}
level: {grid: ["................", "................", "................"]}
entities:
  maid: {archetype: maid, position: [1.5, 0, 1.5]}
  cow: {archetype: cow, position: [0.5, 0, 0.7]}
  door: {kind: door, faction: monsters, position: [8, 0, 1.5], obstacle: {box: [0.4, 3, 3]}}
steps:
  - at: 8
    expect: {maid: {near: {position: [14.5, 0, 1.5], within: 1.1}}}
    commands: [{operate: {entity: maid, target: door, verb: open}, count: 1}, {operate: {entity: cow}, count: 0}]
---
name: a chaser opens a door between it and its target
play: true
pack:
  skills: {swing: {}}
  archetypes: {guard: {skills: [swing], opens_doors: true}}
level: {grid: ["................", "................", "................"]}
entities:
  guard: {archetype: guard, position: [1.5, 0, 1.5]}
  door: {kind: door, position: [8, 0, 1.5], obstacle: {box: [0.4, 3, 3]}}
  thief: {position: [14.5, 0, 1.5], hp: 9000}
steps:
  - {at: 0, events: [{damage: {source: thief, target: guard, amount: 5}}]}
  - at: 7
    commands: [{operate: {target: door, verb: open}}, {use_skill: {target: thief}}, {use_skill: {target: door}, count: 0}]
