package api

func (c *call) settings() error { return c.answer(c.App.Account.Settings(c.ctx, c.Caller)) }

func (c *call) patchSettings() error {
	patch, err := c.readBody()
	if err != nil {
		return err
	}
	return c.answer(c.App.Account.PatchSettings(c.ctx, c.Caller, patch))
}

func (c *call) sessions() error      { return c.answer(c.Sessions.List(c.ctx, c.Caller)) }
func (c *call) revokeSession() error { return c.noContent(c.Sessions.Revoke(c.ctx, c.Caller, c.ID)) }
func (c *call) newDeviceCode() error { return c.answer(c.Sessions.NewDeviceCode(c.ctx, c.Caller)) }

// ClaimRequest signs a browser in with a code from another.
type ClaimRequest struct {
	Code string `json:"code" required:"true"`
}

func (c *call) useDeviceCode() error {
	var body ClaimRequest
	if err := c.decode(&body); err != nil {
		return err
	}
	secret, err := c.Sessions.UseDeviceCode(c.ctx, body.Code)
	if err == nil {
		c.SetCookie(secret)
	}
	return c.answer(struct{}{}, err)
}
