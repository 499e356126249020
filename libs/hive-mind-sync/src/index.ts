export { AddressError } from './connection.js';
export { connect, type Connected, disconnect, setSharing } from './setup.js';
export type { Tally } from './stream.js';
export { syncNow } from './sync.js';
