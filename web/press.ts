/** A double click is one press, though its first click may have turned the button into its own undoing. */
export const onPress =
  (handle: () => unknown) =>
  (event: MouseEvent): void => {
    if (event.detail < 2) handle()
  }
