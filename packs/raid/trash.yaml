# Raid: a party of five clears a crypt. `wits demo raid` plays it.

levels:
  crypt: crypt.grid # two halls and a lair, with gates between

archetypes:
  # What all in the crypt share. Those of one race within 12 m are pulled together.
  undead:
    extends: std.mmo
    race: undead
    assist: 12
    senses: {radius: 8}
    threat: {lists: party}

  ghoul:
    extends: [std.warrior, undead, std.temper]
    stats: {hp: 450, ap: 24, def: 2}
  death_knight:
    extends: [std.knight, undead, std.temper]
    stats: {hp: 600, ap: 30, def: 4}
  acolyte:
    extends: [std.priest, undead, std.temper]
    stats: {hp: 380, ap: 20, def: 1}
    tactics: {fight: {min_range: 0.1}} # it stands its ground
  necromancer:
    extends: [std.mage, undead, std.temper]
    stats: {hp: 380, ap: 28, def: 1}
    tactics: {fight: {min_range: 0.1}}

  # Summoned by the boss.
  skeleton:
    extends: [std.warrior, undead]
    stats: {hp: 160, ap: 14, def: 1}
    senses: {radius: 25}
