import { render } from "preact";

render(<h1>Sower</h1>, document.body);
