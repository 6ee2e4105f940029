// node generate.js [FOLDER]: writes the dashboards, by default to dashboards/.
import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {fileURLToPath} from 'node:url';

import gameplay from './gameplay.js';
import operations from './operations.js';

const folder = process.argv[2] ?? fileURLToPath(new URL('dashboards', import.meta.url));
for (const [name, dashboard] of Object.entries({gameplay, operations})) {
  writeFileSync(join(folder, `${name}.json`), `${JSON.stringify(dashboard, null, 2)}\n`);
}
