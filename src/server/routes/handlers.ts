import type { ParsedInput, RouteName, RouteResponse } from '#/core/api/wire.ts';
import type { Access } from '#/server/access.ts';
import type { LongPoller } from '#/server/long-poller.ts';

interface HandlerContext extends Access {
  request: Request;
  longPoller: LongPoller;
}

/** Handlers for the named entries of `ROUTES`. They run after authorization and validation. */
export type Handlers<Names extends RouteName> = {
  [Name in Names]: (
    input: ParsedInput<Name>,
    context: HandlerContext,
  ) => Promise<RouteResponse<Name>>;
};
