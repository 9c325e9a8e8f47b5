// Validates JSON files with ajv in its strict mode. Standard input has the files
// for each schema, as {"SCHEMA": ["FILE", …]}. Standard output gets, in the same
// places, why each is refused, or "" if it is valid.
import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";

/** @param {string | number} file */
const read = (file) => JSON.parse(readFileSync(file, "utf8"));

/** @type {Record<string, string[]>} */
const filesBySchema = read(0);

const verdicts = Object.entries(filesBySchema).map(([schema, files]) => {
  const ajv = new Ajv2020({ strict: true });
  const validate = ajv.compile(read(schema));
  return [schema, files.map((file) => (validate(read(file)) ? "" : ajv.errorsText(validate.errors)))];
});
process.stdout.write(JSON.stringify(Object.fromEntries(verdicts)));
