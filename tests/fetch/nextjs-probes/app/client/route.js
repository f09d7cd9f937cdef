export { POST } from '../api/client/route';
