import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { aim, columnFile, lines, rewritten, spiked } from "./harness.js";

describe("out-of-range and boundary-value", () => {
  it("pass over a date whose two digits cannot spell the year", async () => {
    const settings = { use: "out-of-range", min: "1900-01-01" };
    expect(await rewritten(["20/03/20", "20/03/2020"], settings)).toEqual([null, "31/12/1899"]);
  });

  it.each([
    [["1", "7", ""], { max: 10 }, ["11", "11", null]],
    [["1.5", "2.25"], { min: 0 }, ["-0.01", "-0.01"]],
    [["1"], { max: 10.55 }, ["11"]],
    [["1"], { min: -2.5 }, ["-3"]],
    [["0.1"], { max: 0.3 }, ["0.4"]],
    [["10", "11", "12", "n/a"], { max: 10 }, ["11", null, null, "11"]],
    [["0.00000001"], { max: 1e-7 }, ["0.00000011"]],
    [["1"], { max: "9007199254740992" }, ["9007199254740994"]],
    [["0.12345678901234567890"], { max: 1 }, ["1.0000000000000002"]],
    [["1,5", "2,25"], { max: 10 }, ["10,01", "10,01"]],
    [["2020-03-04", "2021-01-05"], { max: "2020-12-31" }, ["2021-01-01", null]],
    [["14/03/2020"], { min: "2020-03-01" }, ["29/02/2020"]],
    [["2020-03-04T10:00:00Z"], { max: "2020-12-31" }, ["2021-01-01T00:00:00Z"]],
    [["2020-03-04T10:00:00+02:00"], { max: "2020-12-31" }, ["2021-01-01T02:00:00+02:00"]],
    [["2020-03-04T10:00:00-05:00"], { min: "2020-01-01T00:00:00Z" }, ["2019-12-31T18:59:59-05:00"]],
    [["3/14/2020 9:30 AM"], { min: "2020-01-01" }, ["12/31/2019 11:59 PM"]],
  ])("%j past %j", async (cells, bound, expected) => {
    expect(await rewritten(cells, { use: "out-of-range", ...bound })).toEqual(expected);
  });

  it("is past any bound as a double, by no more than a step", () => {
    const property = fc.asyncProperty(
      fc.integer({ min: -1e9, max: 1e9 }),
      fc.nat(6),
      fc.nat(6),
      async (units, shift, decimals) => {
        const max = units / 10 ** shift;
        const [after] = await rewritten([(-2e9).toFixed(decimals)], { use: "out-of-range", max });
        expect(Number(after)).toBeGreaterThan(max);
        expect(Number((Number(after) - 10 ** -decimals).toFixed(decimals))).toBeLessThanOrEqual(
          max,
        );
      },
    );
    return fc.assert(property);
  });

  it.each([
    [["1.50", "10", "10.00", "11", "n/a"], { max: 10 }, ["10.00", null, null, null, null]],
    [["4 Mar 2020", "1 Jan 2020"], { min: "2020-01-01" }, ["1 Jan 2020", null]],
    [["2020-03-04 10:00:00"], { max: "2020-12-31" }, ["2020-12-31 00:00:00"]],
  ])("%j on %j", async (cells, bound, expected) => {
    expect(await rewritten(cells, { use: "boundary-value", ...bound })).toEqual(expected);
  });

  it("keeps a quoted number quoted, and edits the first item of a list", async () => {
    const settings = { use: "out-of-range", field: "v", max: 20 };
    expect(await spiked("t.jsonl", lines({ v: "19.90" }), settings)).toEqual([
      lines({ v: "20.01" }),
    ]);
    expect(await spiked("t.jsonl", lines({ v: [1, 2] }), settings)).toEqual([
      lines({ v: [21, 2] }),
    ]);
  });
});

describe("dates", () => {
  it.each([
    ["2020-03-04T10:11:12.5+01:00", "2020-02-30T10:11:12.5+01:00"],
    ["2020/3/4", "2020/2/30"],
    ["2020-12-25", "2020-02-30"],
    ["25/12/2020", "30/02/2020"],
    ["12/25/20", "02/30/20"],
    ["3.4.20", "30.2.20"],
    ["4 Mar 2020", "30 Feb 2020"],
    ["04-MAR-20", "30-FEB-20"],
    ["March 1st, 2020", "February 30th, 2020"],
    ["20200304", "20200230"],
    ["2020-02-30", null],
    ["Marzipan 4, 2020", null],
    ["12345678", null],
  ])("invalid-date: %s", async (cell, expected) => {
    expect(await rewritten([cell], { use: "invalid-date" })).toEqual([expected]);
  });

  it("takes the order, the zeros and the month's length from the whole column", async () => {
    expect(await rewritten(["11/12/2020", "3/25/2020"], { use: "invalid-date" })).toEqual([
      "2/30/2020",
      "2/30/2020",
    ]);
    expect((await rewritten(["4 May 2020", "4 June 2020"], { use: "invalid-date" }))[0]).toBe(
      "30 February 2020",
    );
  });

  it("takes eight digits for a date only among dates", async () => {
    expect(await rewritten(["20950820", "17", "3400"], { use: "invalid-date" })).toEqual([
      null,
      null,
      null,
    ]);
  });

  it("refuses an order that the column does not settle, until the corpus does", async () => {
    const settings = { use: "invalid-date" };
    await expect(rewritten(["03/04/2020"], settings)).rejects.toThrow(
      /03\/04\/2020.*dateOrder: day-first/,
    );
    await expect(rewritten(["13/04/2020", "04/13/2020"], settings)).rejects.toThrow("dateOrder");
    expect(await rewritten(["03/04/2020"], settings, {}, { dateOrder: "month-first" })).toEqual([
      "02/30/2020",
    ]);
    expect(await rewritten(["03/04/2020"], { use: "wrong-type" })).toEqual(["pending"]);
  });
});

describe("dangling-reference", () => {
  const upTo = (last, spell = String) => Array.from({ length: last }, (_, at) => spell(at + 1));
  const dangling = (cells, keys) =>
    rewritten(
      cells,
      { use: "dangling-reference", references: { file: "p.csv", field: "v" } },
      { "p.csv": columnFile(keys) },
    );

  it.each([
    [["7", "100", ""], upTo(100), ["101", "101", null]],
    [["7"], upTo(99), ["100"]],
    [["007"], upTo(50, (n) => String(n).padStart(3, "0")), ["051"]],
    [["7"], ["7", "08", "9.0"], ["10.0"]],
    [["0e1"], ["0e1"], ["0e1025"]],
    [["AB"], ["AB", "ac"], ["AD"]],
    [["ZZ"], ["AA", "ZZ"], ["AB"]],
    [["ann@example.com"], ["ann@example.com"], ["ano@example.com"]],
    [["2020-01-31"], ["2020-01-31"], ["2020-02-01"]],
  ])("%j", async (cells, keys, expected) => {
    expect(await dangling(cells, keys)).toEqual(expected);
  });

  it("gives no key of the other table, by case or as a double", () => {
    const key = fc.oneof(
      fc.stringMatching(/^[a-bA-Bz019é-]{1,3}$/),
      fc.bigInt(10n ** 18n, 10n ** 18n + 9n).map(String),
      fc.uuid(),
    );
    const property = fc.asyncProperty(
      fc.array(key, { minLength: 1, maxLength: 40, size: "max" }),
      async (keys) => {
        for (const after of await dangling(keys, keys)) {
          expect(
            keys.filter(
              (one) => one.toLowerCase() === after.toLowerCase() || Number(one) === Number(after),
            ),
          ).toEqual([]);
        }
      },
    );
    return fc.assert(property);
  });
});

describe("pattern-mismatch", () => {
  it.each([
    ["[a-z]+", "abc", "000"],
    ["(?P<area>\\d{3})\\-(?P=area)\\Z", "123-123", "x23-123"],
    ["(?i)\\A[a-z\\_]{,4}\\Z", "AB_c", "0B_c"],
    ["(?x) ^ \\d+ # digits\n $", "12", "x2"],
    ["^[[:upper:]]+$", "AB", "xB"],
    ["^[\\w-.]+$", "é-a", "~-a"],
    ["^\\S+@\\S+$", "a@b", "axb"],
    ["^.{3,}$", "abc", "ab"],
    ["^\\p{Lu}{2}}]$", "ÉA}]", "xA}]"],
    ["^\\d+$", "no", null],
  ])("%s on %s", async (pattern, cell, expected) => {
    expect(await rewritten([cell], { use: "pattern-mismatch", pattern })).toEqual([expected]);
  });
});

describe("only a real defect is a site", () => {
  it.each([
    [{ use: "unknown-category" }, ["Paid", "other", ""], ["Misc", "misc", null]],
    [{ use: "unknown-category" }, ["1", "2", "3"], ["4", "4", "4"]],
    [{ use: "unknown-category", allowed: ["DE", "DF"] }, ["DE", "FR"], ["DG", null]],
    [
      { use: "wrong-type" },
      ["1", "true", "NO", "word", "1,234"],
      ["pending", "pending", null, null, "pending"],
    ],
    [{ use: "wrong-type" }, ["YES", "NO"], ["pending", "pending"]],
    [{ use: "set-value", value: 5 }, ["5.0", "6", ""], [null, "5", null]],
    [{ use: "set-value", value: "x", includeEmpty: true }, ["x", ""], [null, "x"]],
    [{ use: "whitespace-only" }, [" ", "a"], [null, "   "]],
    [{ use: "disguised-null" }, ["NA", "DE", "FR"], [null, "N/A", "null"]],
    [{ use: "padded-value", side: "start" }, ["a", "b "], [" a", null]],
    [{ use: "changed-case" }, ["a", "A", "7", "straße", "NO"], [null, null, null, "STRAßE", "no"]],
    [{ use: "typo" }, ["form", "from", "x", "?"], ["fomr", "frmo", "xx", null]],
    [{ use: "mojibake" }, ["plain", "it’s €5"], [null, "itâ€™s â‚¬5"]],
    [{ use: "truncated-value" }, ["ab", "a", "😀😀"], [null, null, "😀"]],
    [{ use: "too-long", max: 3 }, ["abcd", "😀", "7."], [null, "😀xxx", "7.77"]],
    [{ use: "too-short", min: 3 }, ["ab", "a bc", "😀😀😀"], [null, "ax", "xx"]],
    [{ use: "trailing-junk", pattern: "a.*|b" }, ["a", "b", "c"], [null, "b~x", null]],
    [{ use: "not-a-number" }, ["1", "NaN", "x"], ["NaN", null, null]],
    [
      { use: "fractional-integer" },
      ["0", "3.0", "2.5", "9007199254740993"],
      ["0.5", "2.5", null, null],
    ],
    [{ use: "unit-shift", factor: 0.001 }, ["1500", "0", "0.10"], ["1.5", null, "0.0001"]],
    [{ use: "date-respelled" }, ["4 Mar 2020 10:00", "2020-03-04"], ["2020-03-04 10:00", null]],
    [{ use: "date-respelled", format: "MMMM D, YYYY" }, ["2020-03-04"], ["March 4, 2020"]],
    [{ use: "label-flip" }, ["Yes", "yes", ""], [null, null, null]],
    [{ use: "other-category", allowed: ["a", "b"] }, ["a", "z"], ["b", null]],
    [{ use: "planted-pii", kind: "phone" }, ["Hi.", ""], ["Hi. Call 202-555-0101", null]],
  ])("%j on %j", async (settings, cells, expected) => {
    expect(await rewritten(cells, settings)).toEqual(expected);
  });

  it('tells 5 from "5" where cells have types', async () => {
    const { sites } = await aim(
      { "t.jsonl": lines({ v: 5 }, { v: "5" }) },
      { use: "set-value", file: "t.jsonl", field: "v", value: 5 },
    );
    expect(sites).toEqual([2]);
  });
});

describe("refusals", () => {
  it.each([
    [{ use: "out-of-range" }, ["1"], /needs `min` or `max`/],
    [{ use: "out-of-range", min: 0, max: 1 }, ["1"], /not both/],
    [{ use: "out-of-range", max: "soon" }, ["1"], /must be a number, or a date/],
    [{ use: "out-of-range", max: 5 }, ["2020-01-01"], /is a number, and "v".*holds none/],
    [{ use: "out-of-range", max: "2020-01-01" }, ["5"], /is a date, and "v".*holds none/],
    [{ use: "out-of-range", max: "9999-12-31" }, ["2020-01-01"], /year 10000, which "v".*cannot/],
    [{ use: "out-of-range", min: "1900-01-01" }, ["20/03/20"], /year 1899, which "v".*cannot/],
    [{ use: "boundary-value", max: "2099-12-31" }, ["20/03/20"], /year 2099, which "v".*cannot/],
    [{ use: "pattern-mismatch", pattern: "\\d*" }, ["1"], /is found in any text/],
    [{ use: "pattern-mismatch", pattern: "(a" }, ["a"], /cannot be read.*Unterminated group/],
    [{ use: "disguised-null", value: "NA" }, ["NA"], /already holds NA/],
    [{ use: "too-short", min: 1 }, ["a"], /Use missing-value/],
    [{ use: "unit-shift", factor: 1 }, ["1"], /must not be 0 or 1/],
    [{ use: "typo", feild: "v" }, ["a"], /Did you mean "field"/],
  ])("%j", async (settings, cells, message) => {
    await expect(rewritten(cells, settings)).rejects.toThrow(message);
  });

  it("blames the option that is wrong", async () => {
    const settings = (references) => ({ use: "dangling-reference", references });
    await expect(rewritten(["1"], settings({ field: "w" }))).rejects.toMatchObject({
      path: ["references", "field"],
    });
    await expect(rewritten(["1"], settings({ file: "no.csv", field: "v" }))).rejects.toMatchObject({
      path: ["references", "file"],
    });
  });

  it("does not put text in place of a typed number", async () => {
    await expect(
      spiked("t.jsonl", lines({ v: 1 }), { use: "padded-value", field: "v" }),
    ).rejects.toThrow("holds numbers");
  });

  it.each([{ use: "mojibake" }, { use: "set-value", value: "😀" }])(
    "%j in Windows-1252",
    async (settings) => {
      const file = Buffer.from("n,v\n1,Zürich\n", "latin1");
      await expect(spiked("t.csv", file, { field: "v", ...settings })).rejects.toThrow(
        /cannot hold.*1252/i,
      );
    },
  );
});
