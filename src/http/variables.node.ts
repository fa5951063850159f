export const PROPERTY_PREFIX = 'SLUICE_PROPERTY_';

/** The properties that this process's variables give. */
export const inheritedProperties = (): Record<string, string> =>
  Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value = '']) =>
      name.startsWith(PROPERTY_PREFIX) ? [[name.slice(PROPERTY_PREFIX.length), value]] : [],
    ),
  );
