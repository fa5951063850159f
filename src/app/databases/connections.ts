import { placeIn } from '../../connectors/address';
import { SluiceError } from '../../errors/sluice-error';
import { connectionProblem } from '../../nodes/in-database';
import { useServer } from '../environment/server';
import { activeEnvironment, editEnvironment, keepSecret } from '../environment/store';
import { CONNECTION, settingNamed, useSettings } from '../environment/values';
import { type AddressForm, addressOf, BLANK, formOf } from './address-form';

export interface DatabaseConnection {
  name: string;
  /** The server and the database. */
  place: string;
  isHeld: boolean;
  /** Its password has been typed in this tab, or the server has it. */
  isReady: boolean;
}

const ownAddress = (name: string): string | undefined => {
  const property = activeEnvironment().properties.find((one) => one.name === name);
  return property && (settingNamed(name)?.value ?? property.database);
};

/** The properties of the environment in use that are a database's address. Its own come before those that the server holds. */
export function connections(): DatabaseConnection[] {
  const own = activeEnvironment().properties.flatMap(({ name }) => {
    const place = placeIn(ownAddress(name));
    return place ? { name, place, isHeld: false, isReady: settingNamed(name)?.value !== undefined } : [];
  });
  const held = (useServer.getState().offer?.connections ?? []).filter(
    ({ name }) => settingNamed(name)?.from === 'server',
  );
  return [...own, ...held.map((one) => ({ ...one, isHeld: true, isReady: true }))];
}

export function useConnections(): DatabaseConnection[] {
  useSettings();
  return connections();
}

export const formFor = (name: string): AddressForm =>
  placeIn(ownAddress(name)) ? formOf(name, ownAddress(name) ?? '') : BLANK;

export function assertFreeName(name: string): void {
  if (connectionProblem(name) || /[${}]/.test(name))
    throw new SluiceError({ cause: 'A name cannot hold :, @, $, { or }.', remedy: 'Type a short one, such as sales.' });
  const taken = [...CONNECTION, ...activeEnvironment().properties.map((other) => other.name)];
  if (taken.some((other) => other.toLowerCase() === name.toLowerCase()))
    throw new SluiceError({ cause: `This environment has ${name} already.`, remedy: 'Choose another name.' });
}

/** The password stays in memory, and the rest is stored. */
export function saveConnection(name: string, form: AddressForm): void {
  const { properties } = activeEnvironment();
  const database = addressOf({ ...formOf(name, addressOf(form)), password: '' });
  editEnvironment({ properties: [...properties.filter((other) => other.name !== name), { name, database }] });
  keepSecret(name, addressOf(form));
}
