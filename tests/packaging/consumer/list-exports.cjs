const [how, ...entries] = process.argv.slice(2);
const load = how === 'import' ? (entry) => import(entry) : require;

Promise.all(entries.map(async (entry) => [entry, Object.keys(await load(entry)).sort()])).then((pairs) =>
  console.log(JSON.stringify(Object.fromEntries(pairs))),
);
