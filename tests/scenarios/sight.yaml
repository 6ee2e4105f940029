name: a cone ends at half its width to either side
pack:
  skills: {shoot: {range: 30}}
  archetypes: {guard: {skills: [shoot], senses: {radius: 0, sight: 25}}}
entities:
  guard: {archetype: guard}
  left_in: {position: [11.76, 0, 16.18]}      # 54 degrees
  left_out: {position: [11.18, 0, 16.58]}     # 56 degrees
  right_in: {position: [11.76, 0, -16.18]}
  right_out: {position: [11.18, 0, -16.58]}
steps:
  - {at: 0, expect: {guard: {table: [left_in, right_in]}}}
---
name: a cone ends at the sight distance, and an archetype without sight has none
pack:
  skills: {shoot: {range: 30}}
  archetypes:
    guard: {skills: [shoot], senses: {sight: 25}}
    mole: {skills: [shoot]}
entities:
  guard: {archetype: guard}
  mole: {archetype: mole}
  near: {position: [24.9, 0, 0]}
  far: {position: [25.1, 0, 0]}
steps:
  - {at: 1, expect: {guard: {table: [near]}, mole: {mode: life, table: []}}}
---
name: a guard that the engine turns round sees what was behind it
pack:
  skills: {shoot: {range: 30}}
  archetypes: {guard: {skills: [shoot], senses: {radius: 2, sight: 25}}}
entities:
  guard: {archetype: guard}
  hero: {position: [-20, 0, 0]}
steps:
  - {at: 5, expect: {guard: {table: []}}}
  - {at: 5.1, set: {guard: {facing: [-1, 0, 0]}}}
  - {at: 5.3, expect: {guard: {mode: combat, target: hero}}}
---
name: an idle guard sees a hostile who walks into the far end of a long cone
pack:
  skills: {shoot: {range: 30}}
  archetypes: {lookout: {skills: [shoot], senses: {radius: 2, sight: 120}}}
entities:
  lookout: {archetype: lookout}
  hero: {position: [400, 0, 0]}
steps:
  - {at: 5, set: {hero: {position: [119, 0, 0]}}}
  - {at: 5.2, expect: {lookout: {target: hero}}}
---
name: at night a guard sees fourteen metres, and at dawn as far as before
pack:
  skills: {shoot: {range: 30}}
  archetypes: {guard: {skills: [shoot], senses: {radius: 0, sight: 25}}}
entities: {guard: {archetype: guard}}
steps:
  - {at: 0, events: [{set_time_of_day: {hour: 23}}]}
  - {at: 1, add: {near: {position: [13.9, 0, 0]}, far: {position: [14.1, 0, 0]}}}
  - {at: 2, expect: {guard: {table: [near]}}}
  - {at: 3, events: [{set_time_of_day: {hour: 6.5}}]}
  - {at: 3.2, expect: {guard: {table: [near, far]}}}
---
name: a pack says when night falls, and an owl sees further then
pack:
  dusk: 17
  dawn: 9
  skills: {peck: {}}
  archetypes: {owl: {skills: [peck], senses: {radius: 0, sight: 10, night_sight: 40}}}
entities:
  owl: {archetype: owl}
  mouse: {position: [35, 0, 0]}
steps:
  - {at: 1, events: [{set_time_of_day: {hour: 16.9}}]}
  - {at: 2, expect: {owl: {table: []}}}
  - {at: 3, events: [{set_time_of_day: {hour: 17.1}}]}
  - {at: 3.2, expect: {owl: {target: mouse}}}
---
name: an elite sees the stealthed within sixty degrees, and a normal guard never does
pack:
  skills: {shoot: {range: 30}}
  archetypes:
    guard: {skills: [shoot], senses: {sight: 25}}
    captain: {extends: guard, tier: elite}
    hound: {extends: guard, senses: {reveals_stealth: true, reveal_fov: 100}}
entities:
  guard: {archetype: guard}
  captain: {archetype: captain}
  hound: {archetype: hound}
  ahead: {position: [7, 0, 3.88], statuses: [stealthed]}    # 29 degrees
  aside: {position: [6.86, 0, 4.12], statuses: [stealthed]} # 31 degrees
  behind: {position: [-2, 0, 0], statuses: [stealthed]}
steps:
  - at: 1
    expect:
      guard: {table: []}
      captain: {table: [ahead], target: ahead}
      hound: {table: [ahead, aside]}
---
name: stealth costs no threat while the agent sees through it
pack:
  skills: {swing: {}}
  archetypes: {captain: {tier: elite, skills: [swing], senses: {sight: 25}, threat: {decay: 0}}}
entities:
  captain: {archetype: captain}
  rogue: {position: [2, 0, 0]}
steps:
  - {at: 1, events: [{damage: {source: rogue, target: captain, amount: 80}}]}
  - {at: 2, set: {rogue: {statuses: [stealthed]}}}
  - {at: 3, expect: {captain: {target: rogue, threat: {rogue: 80}}}}
---
name: a target seen in the cone is tracked to a fifth beyond it
pack:
  skills: {shoot: {range: 40}}
  archetypes: {guard: {skills: [shoot], senses: {radius: 0, sight: 25, memory: 2}}}
entities:
  guard: {archetype: guard}
  hero: {position: [24, 0, 0]}
steps:
  - {at: 1, set: {hero: {position: [29.9, 0, 0]}}}
  - {at: 6, expect: {guard: {target: hero}}}
  - {at: 7, set: {hero: {position: [30.1, 0, 0]}}}
  - {at: 9.2, expect: {guard: {table: []}}}
---
name: the engine can show an agent somebody distant and stealthed
pack:
  skills: {swing: {}}
  archetypes: {ogre: {skills: [swing]}}
entities:
  ogre: {archetype: ogre}
  other: {archetype: ogre}
  hero: {position: [70, 0, 0], statuses: [stealthed]}
steps:
  - at: 1
    events: [{set_visibility: {entity: ogre, target: hero, visibility: visible}}]
    expect: {ogre: {target: hero}, other: {table: []}}
---
name: the engine can hide somebody from one agent, and give its senses back
pack:
  skills: {swing: {}}
  archetypes: {ogre: {skills: [swing]}}
entities:
  ogre: {archetype: ogre}
  other: {archetype: ogre}
  hero: {position: [2, 0, 0]}
steps:
  - {at: 0, events: [{set_visibility: {entity: ogre, target: hero, visibility: hidden}}]}
  - {at: 2, expect: {ogre: {table: []}, other: {target: hero}}}
  - at: 3
    events: [{set_visibility: {entity: ogre, target: hero}}]
    expect: {ogre: {target: hero}}
---
name: an override of visibility does not pass to the next holder of the id
pack:
  skills: {swing: {}}
  archetypes: {ogre: {skills: [swing]}}
entities:
  ogre: {archetype: ogre}
  hero: {position: [2, 0, 0]}
steps:
  - {at: 0, events: [{set_visibility: {entity: ogre, target: hero, visibility: hidden}}]}
  - {at: 1, remove: [hero], add: {hero: {position: [2, 0, 0]}}}
  - {at: 1.2, expect: {ogre: {target: hero}}}
---
name: an unseen attacker is chased to where it last caused threat
pack:
  skills: {swing: {}}
  archetypes: {ogre: {skills: [swing]}}
entities:
  ogre: {archetype: ogre}
  sniper: {position: [25, 0, 0]}
steps:
  - at: 1
    events: [{damage: {source: sniper, target: ogre, amount: 50}}]
    commands: [{move: {entity: ogre, destination: [25, 0, 0]}}]
  - {at: 2, set: {sniper: {position: [0, 0, 25]}}, commands: &misled [{move: {destination: [0, 0, 25]}, count: 0}]}
  - {at: 3, commands: *misled}
  - at: 4
    events: [{damage: {source: sniper, target: ogre, amount: 50}}]
    commands: [{move: {entity: ogre, destination: [0, 0, 25]}}]
---
name: a tracker always knows where those on its table are
pack:
  skills: {swing: {}}
  archetypes: {wolf: {skills: [swing], senses: {tracks: true}, threat: {decay: 0}}}
entities:
  wolf: {archetype: wolf}
  sniper: {position: [25, 0, 0]}
steps:
  - {at: 1, events: [{damage: {source: sniper, target: wolf, amount: 50}}]}
  - at: 2
    set: {sniper: {position: [0, 0, 20]}}
    expect: {wolf: {final_threat: {sniper: 150}}}
    commands: [{move: {entity: wolf, destination: [0, 0, 20]}}]
---
name: a goal is never forgotten, however far and hidden it is
pack:
  skills: {swing: {}}
  archetypes: {brute: {skills: [swing], goal: nexus, senses: {memory: 1}}}
entities:
  brute: {archetype: brute}
  core: {kind: nexus, position: [300, 0, 0]}
steps:
  - {at: 4, expect: {brute: {mode: life, target: core, threat: {core: 5}}}}
