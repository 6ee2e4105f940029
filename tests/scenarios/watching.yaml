name: a watched table is sent when it changes, greatest first, and empty when the fight is over
pack:
  skills: {swing: {}}
  archetypes: {ogre: {aggression: passive, skills: [swing], threat: {decay: 0}}}
entities:
  boss: {archetype: ogre}
  trash: {archetype: ogre}
  tank: {position: [1, 0, 0]}
  mage: {position: [8, 0, 0]}
steps:
  - {at: 0, events: [{watch_threat: {entity: boss}}]}
  - at: 1
    events:
      - damage: {source: tank, target: boss, amount: 40}
      - damage: {source: mage, target: boss, amount: 90}
      - damage: {source: mage, target: trash, amount: 5}
    threat_tables:
      - {entity: boss, entries: [{entity: mage, threat: 90}, {entity: tank, threat: 40}], count: 1}
      - {entity: trash, count: 0}
  - {at: 3, threat_tables: [{entity: boss, count: 0}]}
  - {at: 4, remove: [tank, mage], threat_tables: [{entity: boss, entries: [], count: 1}]}
---
name: a watch on everybody covers agents to come, until it is stopped
pack:
  skills: {swing: {}}
  archetypes: {ogre: {skills: [swing]}}
entities: {hero: {position: [1, 0, 0]}}
steps:
  - {at: 0, events: [{watch_threat: {}}]}
  - {at: 1, add: {ogre: {archetype: ogre}}, threat_tables: [{entity: ogre, entries: [{entity: hero, threat: 0}]}]}
  - at: 2
    events: [{watch_threat: {stop: true}}, {damage: {source: hero, target: ogre, amount: 50}}]
    threat_tables: [{entity: ogre, count: 0}]
---
name: an interval spaces tables that differ only in their numbers, and a newcomer is sent at once
pack:
  skills: {swing: {}}
  archetypes: {ogre: {aggression: passive, skills: [swing]}}
entities:
  ogre: {archetype: ogre}
  tank: {position: [1, 0, 0]}
  mage: {position: [8, 0, 0]}
steps:
  - at: 1
    events: [{watch_threat: {entity: ogre, interval: 2}}, {damage: {source: tank, target: ogre, amount: 40}}]
  - {at: 5.5, threat_tables: [{entity: ogre, count: 2}]}
  - at: 5.6
    events: [{damage: {source: mage, target: ogre, amount: 5}}]
    threat_tables: [{entity: ogre, entries: [{entity: tank}, {entity: mage}], count: 1}]
---
name: a watch that begins during a fight gets the table at once, and a death empties it
pack:
  skills: {swing: {}}
  archetypes: {ogre: {skills: [swing], threat: {decay: 0}}}
entities:
  ogre: {archetype: ogre}
  tank: {position: [1, 0, 0]}
steps:
  - {at: 1, events: [{damage: {source: tank, target: ogre, amount: 40}}]}
  - {at: 2, events: [{watch_threat: {entity: ogre}}], threat_tables: [{entries: [{entity: tank, threat: 40}]}]}
  - {at: 3, events: [{death: {entity: ogre}}], threat_tables: [{entity: ogre, entries: [], count: 1}]}
