import { STAND_IN_HOST } from '../../workspace/consents.browser';

export { STAND_IN_LABEL, STAND_IN_PROPERTIES } from '../../govern/stand-in';

/** A property that every environment has, so that a node can call the stand-in whichever is in use. */
export const STAND_IN_SECRET = 'standInSecret';

export const isStandIn = (address = ''): boolean => URL.canParse(address) && new URL(address).host === STAND_IN_HOST;
