import { expect, test } from 'vitest';
import { ROUTES } from '#/core/api/wire.ts';
import { buildOpenApiDocument } from './openapi.ts';

const { paths, servers } = JSON.parse(JSON.stringify(buildOpenApiDocument('1.2.3', '/team/')));

test('describes every route, relative to the base path', () => {
  expect(servers).toEqual([{ url: '/team' }]);
  for (const [name, { path, method }] of Object.entries(ROUTES)) {
    expect(paths[path][method.toLowerCase()].operationId).toBe(name);
  }
});

test('describes the location, required fields and limits of inputs', () => {
  const body = paths['/v1/commands/'].post.requestBody.content['application/json'].schema;
  expect(body.required).toEqual(['key', 'value', 'expected_revision', 'request_id']);
  expect(paths['/v1/events/'].get.parameters).toContainEqual({
    name: 'limit',
    in: 'query',
    required: false,
    schema: { type: 'integer', minimum: 1, maximum: 5000, default: 100 },
  });
  expect(paths['/v1/keys/{credential_id}/'].delete.parameters).toMatchObject([
    { name: 'credential_id', in: 'path', required: true },
  ]);
});
