// usage: node run.mjs FIELD.r16 ERROR
// Prints the seconds of delatin's fastest of five runs, and its triangles. Heights are the samples over 64.
import { readFileSync } from "node:fs";
import process from "node:process";

import Delatin from "delatin";

const bytes = readFileSync(process.argv[2]);
const heights = Float32Array.from({ length: bytes.length / 2 }, (_, i) => bytes.readUInt16LE(2 * i) / 64);
let fastest = Infinity;
let triangles = 0;
for (let run = 0; run < 5; run++) {
    const start = process.hrtime.bigint();
    const mesh = new Delatin(heights, Math.sqrt(heights.length));
    mesh.run(Number(process.argv[3]));
    fastest = Math.min(fastest, Number(process.hrtime.bigint() - start) / 1e9);
    triangles = mesh.triangles.length / 3;
}
process.stdout.write(`${fastest} ${triangles}\n`);
