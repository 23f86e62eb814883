export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

export const fitsHeader = (value: string): boolean => /^[\t -~\xa0-\xff]*$/.test(value);
