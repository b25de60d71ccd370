// The article's own stack as a baseline: worker threads, each with a better-sqlite3 connection, that only count.
// It prints its SQLite's version, and then for each line of input, a number of milliseconds, the reads a second.
'use strict';
const { once } = require('node:events');
const { createInterface } = require('node:readline');
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
const Database = require('better-sqlite3');

function work({ job, ended }) {
  const database = new Database(job.file);
  job.pragmas.forEach((pragma) => database.exec(pragma));
  const statement = database.prepare(job.sql);
  const read = () => statement.all({ [job.parameter]: job.low + Math.floor(Math.random() * (job.high - job.low + 1)) });
  parentPort.on('message', () => {
    let done = 0;
    for (read(); Atomics.load(ended, 0) === 0; read()) {
      ++done;
    }
    parentPort.postMessage(done);
  });
  parentPort.postMessage(0);
}

async function lead(job) {
  const ended = new Int32Array(new SharedArrayBuffer(4));
  const workers = [];
  while (workers.length < job.threads) {
    workers.push(new Worker(__filename, { workerData: { job, ended } }));
    await once(workers.at(-1), 'message');
  }
  console.log(new Database(':memory:').prepare('SELECT sqlite_version()').pluck().get());
  for await (const milliseconds of createInterface({ input: process.stdin })) {
    Atomics.store(ended, 0, 0);
    const counts = Promise.all(workers.map((worker) => once(worker, 'message')));
    const began = performance.now();
    workers.forEach((worker) => worker.postMessage(null));
    await new Promise((resolve) => setTimeout(resolve, Number(milliseconds)));
    Atomics.store(ended, 0, 1);
    const seconds = (performance.now() - began) / 1000;
    console.log((await counts).reduce((sum, [done]) => sum + done, 0) / seconds);
  }
  process.exit();
}

isMainThread ? lead(JSON.parse(process.argv[2])) : work(workerData);
