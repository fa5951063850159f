// How the page follows the workspace. The queries themselves are in src/workspace.
export { liveQuery as followStored } from 'dexie';
export { useLiveQuery as useStored } from 'dexie-react-hooks';
