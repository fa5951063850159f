import { addressIn } from '../../connectors/address';

/** A database's address, in the parts that a steward is told. */
export interface AddressForm {
  system: 'postgres' | 'mysql';
  host: string;
  port: string;
  database: string;
  user: string;
  password: string;
  /** Empty for the default. */
  sslmode: string;
  sslrootcert: string;
}

export const BLANK: AddressForm = {
  system: 'postgres',
  host: '',
  port: '',
  database: '',
  user: '',
  password: '',
  sslmode: '',
  sslrootcert: '',
};

export function addressOf({ system, host, port, database, user, password, sslmode, sslrootcert }: AddressForm): string {
  const signIn = [user.trim(), ...(password ? [password] : [])].map(encodeURIComponent).join(':');
  const name = /:.*:/.test(host) ? `[${host.trim()}]` : host.trim();
  const settings = new URLSearchParams(
    Object.entries({ sslmode, sslrootcert }).filter(([, value]) => value),
  ).toString();
  return `${system}://${signIn}@${name}${port.trim() && `:${port.trim()}`}/${encodeURIComponent(database.trim())}${settings && `?${settings}`}`;
}

/** It refuses what is no address. */
export function formOf(connection: string, address: string): AddressForm {
  const { system, host, database, user, password, authority = '' } = addressIn(connection, address);
  const { port, searchParams } = new URL(address.trim());
  return {
    system,
    host,
    port,
    database,
    user,
    password,
    sslmode: searchParams.get('sslmode') ?? '',
    sslrootcert: authority,
  };
}
