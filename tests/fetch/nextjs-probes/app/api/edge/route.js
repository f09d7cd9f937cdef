import { decisionOf, rateLimit } from '@headgate/fetch';
import { keyOf, limiter } from '../limits';

export const runtime = 'edge';
export const POST = rateLimit(limiter)((request) => Response.json({ keys: [keyOf(decisionOf(request))] }));
