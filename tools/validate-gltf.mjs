// Prints one line of JSON for each file: the codes of the errors that the Khronos validator finds in it.
// usage: node validate-gltf.mjs FOLDER_WITH_NODE_MODULES FILE...
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';

const [home, ...files] = process.argv.slice(2);
const validator = createRequire(join(resolve(home), 'index.js'))('gltf-validator');

async function errorsOf(file) {
  const externalResourceFunction = async (uri) =>
    new Uint8Array(readFileSync(join(dirname(file), decodeURIComponent(uri))));
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)), {
    maxIssues: 0,
    externalResourceFunction,
  });
  return [...new Set(issues.messages.filter(({ severity }) => severity === 0).map(({ code }) => code))];
}

for (const file of files) {
  console.log(JSON.stringify(await errorsOf(file).catch(() => ['UNREADABLE'])));
}
