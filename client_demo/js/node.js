// What Node imports. Version 20 has no WebSocket, so `ws` stands in.

import { WebSocket } from "ws";
import { platform } from "./socket.js";

// Without these limits, a dead link would keep the process alive long after `close`.
platform.dial = (address, protocol) => new WebSocket(address, protocol, { handshakeTimeout: 8000, closeTimeout: 1000 });

export * from "./index.js";
