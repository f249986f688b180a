import { library } from "../../tsup.library.ts";

export default library({ index: "src/index.ts", live: "src/live/index.ts" });
