import { slotsOfStreams } from './paced-streams.js';

console.log(JSON.stringify(await slotsOfStreams(process.argv[2])));
