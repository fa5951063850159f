const FILE_KEYS =
  / \((?:updateKey|headerRow|decimalMark|allowEmpty|errorTable|governUid|allowNewColumns|"formerNames": .* for none|in the source's "read": .*)\)/g;

/** A message without the flow file's keys, which only those who edit that file need. */
export const onScreen = (message: string): string => message.replaceAll(FILE_KEYS, '');
