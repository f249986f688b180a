import { library } from "../../tsup.library.ts";

export default library({ index: "src/index.ts", tools: "src/tools/index.ts", evva: "src/evva/index.ts" });
