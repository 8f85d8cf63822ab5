import js from "@eslint/js";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // tsc knows the browser's globals, and the tests fail on a name that does not exist.
      "no-undef": "off",
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message: "A node's name must stay text." })),
      ],
    },
  },
];
