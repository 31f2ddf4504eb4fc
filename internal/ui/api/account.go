package api

func (c *call) settings() error { return c.answer(c.App.Account.Settings(c.ctx, c.Caller)) }

func (c *call) patchSettings() error {
	patch, err := c.readBody()
	if err != nil {
		return err
	}
	return c.answer(c.App.Account.PatchSettings(c.ctx, c.Caller, patch))
}
