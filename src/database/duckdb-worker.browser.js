// No event tells of a worker's end, but its locks come free. This one's name is also the address of DuckDB's script.
void navigator.locks.request(self.name, () => new Promise(() => {}));
importScripts(self.name);
