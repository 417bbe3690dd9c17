// Exits on an unsupported Node. This file is plain JavaScript so that any version can run it.
const REQUIRED_MAJOR_VERSION = 26;

if (Number.parseInt(process.versions.node, 10) < REQUIRED_MAJOR_VERSION) {
  console.error(
    `Handoff Desk requires Node.js ${REQUIRED_MAJOR_VERSION} or later, but this is ${process.version}.`,
  );
  process.exit(1);
}
