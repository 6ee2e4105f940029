skills: {swing: {}}
archetypes:
  orc:
    skills: [swing]
    mood: {engine: nerves.fll, inputs: {health: self.hp_pct}}
    tactics: {run: {move: flee, weight: mood.fear}}
