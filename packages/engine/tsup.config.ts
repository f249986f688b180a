import { library } from "../../tsup.library.ts";

export default library({
  index: "src/index.ts",
  status: "src/status/index.ts",
  lead: "src/lead/index.ts",
  tasks: "src/tasks/index.ts",
});
