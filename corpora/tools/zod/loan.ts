import * as z from "zod";

export const Loan = z.object({
  id: z.int(),
  member: z.int(),
  kind: z.enum(["book", "dvd", "map"]),
  days: z.int().min(1).max(28),
  lent_on: z.iso.date(),
});
