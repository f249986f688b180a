import { library } from "../../tsup.library.ts";

export default library({ index: "src/index.ts", store: "src/store/index.ts" });
