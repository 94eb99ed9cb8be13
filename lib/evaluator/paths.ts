import { fail } from './errors';

const URL_PARTS = /^([a-z][a-z0-9+-]*):\/\/([^/]+)((?:\/.*)?)$/is;

/** A storage URL as it is stored: the scheme and bucket in lower case, and no closing slash. */
export function normalPath(url: string): string {
  const [, scheme, bucket = '', rest = ''] = URL_PARTS.exec(url.replace(/\/$/, '')) ?? [];
  if (!scheme) fail('INVALID', `'${url}' is not a storage URL, such as s3://bucket/folder.`);
  if ([bucket, ...rest.split('/').slice(1)].some((segment) => ['', '.', '..'].includes(segment))) {
    fail('INVALID', `The path '${url}' has an empty, '.' or '..' segment.`);
  }
  return `${scheme}://${bucket}`.toLowerCase() + rest;
}

/** The paths that are over this one, nearest first, without itself. */
export function pathsOver(path: string): string[] {
  const bucketStart = path.indexOf('://') + 3;
  const over: string[] = [];
  for (let end = path.lastIndexOf('/'); end > bucketStart; end = path.lastIndexOf('/', end - 1)) {
    over.push(path.slice(0, end));
  }
  return over;
}
