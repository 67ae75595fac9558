// An adapter that does nothing, so that all of its time is the harness's.
export function create() {
  /** @type {number[]} */
  const nothing = [];
  return { insert() {}, clear() {}, query: () => nothing };
}
