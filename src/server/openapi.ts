import { z } from 'zod';
import { ERROR_STATUS, errorBodySchema, ROUTES, type Route } from '#/core/api/wire.ts';

/** Builds the OpenAPI 3.1 document from `ROUTES`, which also drives routing and validation. */
export function buildOpenApiDocument(version: string, basePath: string): object {
  const paths: Record<string, object> = {};
  for (const [name, route] of Object.entries<Route>(ROUTES)) {
    const method = route.method.toLowerCase();
    paths[route.path] = { ...paths[route.path], [method]: buildOperation(name, route) };
  }
  const codes = Object.entries(ERROR_STATUS).map(([code, status]) => `${status} \`${code}\``);
  return {
    openapi: '3.1.0',
    info: { title: 'Handoff Desk workspace API', version },
    servers: [{ url: basePath.replace(/(?<=.)\/$/, '') }],
    security: [{ key: [] }],
    paths,
    components: {
      securitySchemes: { key: { type: 'http', scheme: 'bearer' } },
      responses: {
        error: { description: codes.join(', '), content: buildJsonContent(errorBodySchema) },
      },
    },
  };
}

function buildOperation(name: string, route: Route): object {
  return {
    operationId: name,
    summary: route.summary,
    description: `Requires the \`${route.scope}\` scope.`,
    tags: [route.feature ?? 'core'],
    ...(route.sends === 'body'
      ? { requestBody: { required: true, content: buildJsonContent(route.input) } }
      : { parameters: buildParameters(route) }),
    responses: {
      200: { description: 'Success', content: buildJsonContent(route.response) },
      default: { $ref: '#/components/responses/error' },
    },
  };
}

function buildParameters(route: Route): object[] {
  const { properties = {}, required = [] } = toJsonSchema(route.input);
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: route.sends ?? 'path',
    required: required.includes(name),
    schema,
  }));
}

function buildJsonContent(schema: z.ZodType): object {
  return { 'application/json': { schema: toJsonSchema(schema) } };
}

/** `io: 'input'` allows additional properties, and makes those with a default optional. */
function toJsonSchema(schema: z.ZodType): z.core.JSONSchema.JSONSchema {
  const { $schema, ...jsonSchema } = z.toJSONSchema(schema, { io: 'input' });
  return jsonSchema;
}
