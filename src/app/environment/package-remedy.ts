import { packageRemedy } from '../../services/python.browser';

export const remedyForPackage = (name: string, isOnMachine = false): string =>
  isOnMachine ? `Install it where the Sluice server runs, with "python3 -m pip install ${name}".` : packageRemedy(name);
