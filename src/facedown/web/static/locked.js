// A shared screen that a lock has shut out comes back by itself.

import { goWhenOpen } from "./arriving.js";

goWhenOpen(location.pathname + location.search);
